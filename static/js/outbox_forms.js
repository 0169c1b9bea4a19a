// A form marked `data-outbox` goes through the outbox. Any other form that changes the tournament waits its turn.
import { showTrouble } from "./network.js";
import * as outbox from "./outbox.js";

const words = document.getElementById("outbox").dataset;

// The form that was sent while entries were still waiting: { action, fields, label }.
export let held = null;

export function cancelHeld() {
  held = null;
  document.dispatchEvent(new Event("outbox:changed"));
}

function contents(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.append(button.name, button.value);
  return fields;
}

// What a button stands for, such as "Red: Men".
function meaning(button) {
  const own = button.dataset.says ?? (button.querySelector("bdi") ?? button).textContent.trim();
  const side = button.parentElement.closest("[data-says]")?.dataset.says;
  return side ? `${side}: ${own}` : own;
}

export function enqueue(form, button) {
  const fields = contents(form, button);
  fields.delete("csrfmiddlewaretoken");
  const score = [fields.get("score_a"), fields.get("score_b")].filter(Boolean).join("–");
  outbox.add({
    url: form.getAttribute("action") ?? location.pathname + location.search,
    body: String(fields),
    subject: form.dataset.subject,
    isChoice: form.dataset.outbox === "choice",
    place: form.closest("[data-place]").id,
    label: form.dataset.label,
    says: `${button ? meaning(button) : ""} ${score}`.trim(),
  });
}

function hold(form, button) {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  held = { action, fields: contents(form, button), label: button ? meaning(button) : "" };
  document.dispatchEvent(new Event("outbox:changed"));
}

// As it was when its button was pressed: the page may have been redrawn since.
function release({ action, fields }) {
  const form = Object.assign(document.createElement("form"), { method: "post", action, hidden: true });
  for (const [name, value] of fields) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  document.body.append(form);
  form.dispatchEvent(new Event("leaving", { bubbles: true }));
  form.submit();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented) return;
  if (form.dataset.outbox) {
    event.preventDefault();
    enqueue(form, submitter);
  } else if (form.elements.seen_revision && form.enctype !== "multipart/form-data" && outbox.entries().length) {
    event.preventDefault();
    hold(form, submitter);
  }
});

document.addEventListener("outbox:changed", () => {
  if (!held) return;
  const waiting = outbox.entries();
  const refused = waiting.find((entry) => entry.refusal);
  if (waiting.length && !refused) return;
  const form = held;
  held = null;
  if (!refused) return release(form);
  outbox.placeOf(refused)?.focus();
  showTrouble(words.settle);
});

// The page takes up the version that its own entry has made, or that a refusal has just shown the user.
function takeUp(entry, seen) {
  if (!seen) return;
  const earlier = outbox.fieldsOf(entry).get("seen");
  for (const field of document.querySelectorAll("[data-outbox] [name=seen]")) {
    const isOwn = field.form.dataset.subject === entry.subject;
    if (isOwn && (field.value === earlier || field.dataset.newer === seen)) field.value = seen;
    if (isOwn) delete field.dataset.newer;
  }
}

document.addEventListener("outbox:saved", ({ detail: { entry, answer } }) => {
  takeUp(entry, answer.seen);
  if (answer.notice) showTrouble(answer.notice);
});

document.addEventListener("outbox:refused", ({ detail: { entry, refusal } }) => takeUp(entry, refusal.seen));
