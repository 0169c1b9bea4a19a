// The bout clock runs on the scorer's own tablet, so that it starts and stops at a touch on any network.
import { minutesAndSeconds } from "./clock.js";

const clock = document.getElementById("bout-clock");

if (clock) {
  const face = clock.querySelector("[data-clock=toggle]");
  const length = clock.querySelector("select");
  const runningBout = () => document.getElementById("calls")?.dataset.bout;
  let bout, spent, since;

  const reset = () => ([bout, spent, since] = [runningBout(), 0, null]);
  const stop = () => ([spent, since] = [spent + (since ? Date.now() - since : 0), null]);
  const draw = () => {
    if (bout !== runningBout()) reset();
    const left = length.value * 60_000 - spent - (since ? Date.now() - since : 0);
    if (left <= 0) stop();
    face.textContent = minutesAndSeconds(left);
    face.classList.toggle("over", left <= 0);
    face.setAttribute("aria-pressed", Boolean(since));
  };

  length.value = localStorage.getItem("bout minutes") ?? length.value;
  length.onchange = () => localStorage.setItem("bout minutes", length.value);
  face.onclick = () => {
    if (since) stop();
    else since = Date.now();
    draw();
  };
  clock.querySelector("[data-clock=reset]").onclick = reset;
  reset();
  setInterval(draw, 100);
}
