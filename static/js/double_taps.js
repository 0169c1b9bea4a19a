// A second tap within half a second is the same tap: on the same button, or on whatever has taken its place.
const WINDOW = 500;
const REACH = 24; // pixels
const KEY = "last tap"; // in the session's storage, since the second tap may land on the next page

let lastControl;

const forget = () => sessionStorage.removeItem(KEY);

function isSameTap(last, tap, control) {
  // Following a link changes nothing, and the device's own count of clicks knows its user's pace.
  if (tap.isLink) return false;
  if (tap.clicks > 1) return true;
  if (!last || tap.time - last.time >= WINDOW) return false;
  if (control === lastControl) return true;
  if (!last.clicks || !tap.clicks) return false;
  const scrolled = lastControl ? tap.scroll - last.scroll : 0;
  return Math.hypot(tap.x - last.x, tap.y - last.y + scrolled) < REACH;
}

function dropSecondTap(event) {
  const control = event.target.closest("button, a[href], .result-row [type=radio]");
  if (!control) return;
  const tap = {
    time: performance.timeOrigin + event.timeStamp,
    x: event.clientX,
    y: event.clientY,
    scroll: scrollY,
    clicks: event.detail, // 0 for a key
    isLink: control.matches("a"),
  };
  const last = JSON.parse(sessionStorage.getItem(KEY));
  if (isSameTap(last, tap, control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    lastControl = control;
    sessionStorage.setItem(KEY, JSON.stringify(tap));
  }
}

function forgetUnlessPressing({ key }) {
  const pressesControl = key === "Enter" || key === " ";
  if (!pressesControl) forget();
}

addEventListener("click", dropSecondTap, { capture: true });
// Whoever has typed in between means the next tap.
addEventListener("input", forget, { capture: true });
addEventListener("keydown", forgetUnlessPressing, { capture: true });
