// Shows what is in the outbox: a count at the foot of the page, and each refusal on its row, or else at the foot.
import * as outbox from "./outbox.js";
import { cancelHeld, element, held } from "./outbox_forms.js";

const tray = document.getElementById("outbox");
const words = tray.dataset;
const CALLS_LISTED = 4;

const button = (label, onclick) => element("button", { type: "button", onclick }, label);
const link = (label, href) => element("a", { href }, label);
const paragraph = (...children) => element("p", {}, ...children);
const idsOf = (items) => items.map((item) => item.id).join();

// Leaves a notice alone while it says the same, so that it keeps the focus and is read out once.
function fill(container, summary, build) {
  if (container.dataset.shows === summary) return;
  container.dataset.shows = summary;
  container.replaceChildren(...build());
}

function question(item, { withLabel }) {
  const { problem, offer, mayPass } = item.refusal;
  const parts = withLabel ? [item.label, item.says] : [item.says];
  const what = parts.filter(Boolean).join(" · ");
  const notice = element("div", { className: "alert" });
  notice.setAttribute("role", "alert");
  notice.append(paragraph(`${words.unsaved} ${what}`));
  notice.append(element("p", { className: "refusal-reason" }, problem));
  if (offer) {
    notice.append(button(offer.label, () => outbox.resend(item, offer.fields)));
  }
  if (mayPass) {
    notice.append(button(words.retry, () => outbox.resend(item)));
  }
  notice.append(button(words.drop, () => outbox.drop(item)));
  return notice;
}

function holdUpLine({ signIn, text }) {
  if (signIn) {
    return paragraph(link(words.signIn, signIn));
  }
  return paragraph(text ?? words.offline);
}

function waitingLines(waiting) {
  if (!waiting.length) return [];
  const count = element("b", {}, `${words.waiting} ${waiting.length}`);
  const lines = [element("p", { id: "waiting" }, count)];
  const calls = waiting.filter((item) => !item.isChoice);
  if (calls.length) {
    const latest = calls.slice(-CALLS_LISTED).map((item) => item.says);
    lines.push(paragraph(latest.join(" · ")));
  }
  if (outbox.holdUp) {
    lines.push(holdUpLine(outbox.holdUp));
  }
  if (held) {
    lines.push(paragraph(`${words.then} ${held.label} `, button(words.cancel, cancelHeld)));
  }
  return lines;
}

function linkToRow(item) {
  return paragraph(link(`${words.unsaved} ${item.label}`, `#${item.place}`));
}

function drawRows(refused) {
  for (const place of document.querySelectorAll("[data-place]")) {
    const notices = place.querySelector(".unsaved");
    if (!notices) continue;
    const own = refused.filter((item) => outbox.placeOf(item) === place);
    place.classList.toggle("refused", own.length > 0);
    fill(notices, idsOf(own), () => own.map((item) => question(item, { withLabel: false })));
  }
}

function drawTray(waiting, refused) {
  const here = refused.filter((item) => outbox.placeOf(item)?.querySelector(".unsaved"));
  const elsewhere = refused.filter((item) => !here.includes(item));
  tray.hidden = !waiting.length && !refused.length;
  const summary = JSON.stringify([idsOf(waiting), idsOf(here), idsOf(elsewhere), outbox.holdUp, held?.label]);
  fill(tray, summary, () => [
    ...waitingLines(waiting),
    ...here.map(linkToRow),
    ...elsewhere.map((item) => question(item, { withLabel: true })),
  ]);
}

function draw() {
  const items = outbox.items();
  const refused = items.filter((item) => item.refusal);
  const waiting = items.filter((item) => !item.refusal);
  drawRows(refused);
  drawTray(waiting, refused);
}

for (const name of ["outbox:changed", "renewed", "htmx:afterSwap"]) {
  document.addEventListener(name, draw);
}
