// Shows what is in the outbox: a count at the foot of the page, and each refusal on its row, or else at the foot.
import * as outbox from "./outbox.js";
import { cancelHeld, held } from "./outbox_forms.js";

const tray = document.getElementById("outbox");
const words = tray.dataset;
const CALLS_LISTED = 4;

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (label, onclick) => element("button", { type: "button", onclick }, label);

// Leaves a notice alone while it says the same, so that it keeps the focus and is read out once.
function fill(container, summary, build) {
  if (container.dataset.shows === summary) return;
  container.dataset.shows = summary;
  container.replaceChildren(...build());
}

function question(entry, withLabel) {
  const { problem, offer, mayPass } = entry.refusal;
  const what = [withLabel && entry.label, entry.says].filter(Boolean).join(" · ");
  const notice = element("div", { className: "alert" }, element("p", {}, `${words.unsaved} ${what}`));
  notice.setAttribute("role", "alert");
  notice.append(element("p", { className: "refusal-reason" }, problem));
  if (offer) notice.append(button(offer.label, () => outbox.resend(entry, offer.fields)));
  if (mayPass) notice.append(button(words.retry, () => outbox.resend(entry)));
  notice.append(button(words.drop, () => outbox.drop(entry)));
  return notice;
}

function waitingLines(waiting) {
  if (!waiting.length) return [];
  const lines = [element("p", { id: "waiting" }, element("b", {}, `${words.waiting} ${waiting.length}`))];
  const calls = waiting.filter((entry) => !entry.isChoice).map((entry) => entry.says);
  if (calls.length) lines.push(element("p", {}, calls.slice(-CALLS_LISTED).join(" · ")));
  const { holdUp } = outbox;
  if (holdUp?.signIn) lines.push(element("p", {}, element("a", { href: holdUp.signIn }, words.signIn)));
  else if (holdUp) lines.push(element("p", {}, holdUp.text ?? words.offline));
  if (held) lines.push(element("p", {}, `${words.then} ${held.label} `, button(words.cancel, cancelHeld)));
  return lines;
}

function draw() {
  const entries = outbox.entries();
  const refused = entries.filter((entry) => entry.refusal);
  const waiting = entries.filter((entry) => !entry.refusal);
  const ids = (some) => some.map((entry) => entry.id).join();

  for (const place of document.querySelectorAll("[data-place]")) {
    if (!place.querySelector(".unsaved")) continue;
    const own = refused.filter((entry) => outbox.placeOf(entry) === place);
    place.classList.toggle("refused", own.length > 0);
    fill(place.querySelector(".unsaved"), ids(own), () => own.map((entry) => question(entry, false)));
  }

  const elsewhere = refused.filter((entry) => !outbox.placeOf(entry)?.querySelector(".unsaved"));
  const here = refused.filter((entry) => !elsewhere.includes(entry));
  tray.hidden = entries.length === 0;
  const summary = JSON.stringify([ids(waiting), ids(here), ids(elsewhere), outbox.holdUp, held?.label]);
  fill(tray, summary, () => [
    ...waitingLines(waiting),
    ...here.map((entry) =>
      element("p", {}, element("a", { href: `#${entry.place}` }, `${words.unsaved} ${entry.label}`)),
    ),
    ...elsewhere.map((entry) => question(entry, true)),
  ]);
}

for (const name of ["outbox:changed", "renewed", "htmx:afterSwap"]) document.addEventListener(name, draw);
