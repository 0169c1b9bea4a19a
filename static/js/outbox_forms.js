// A form marked `data-outbox` goes through the outbox. Any other form that changes the tournament waits its turn.
import { showTrouble } from "./network.js";
import * as outbox from "./outbox.js";

const words = document.getElementById("outbox").dataset;

// The form that was sent while items were still waiting: { action, fields, label }.
export let held = null;

export function cancelHeld() {
  held = null;
  document.dispatchEvent(new Event("outbox:changed"));
}

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function contents(form, button) {
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.append(button.name, button.value);
  return fields;
}

// What a button stands for, such as "Red: Men".
function meaning(button) {
  const label = button.querySelector("bdi") ?? button;
  const own = button.dataset.says ?? label.textContent.trim();
  const side = button.parentElement.closest("[data-says]")?.dataset.says;
  return side ? `${side}: ${own}` : own;
}

export function enqueue(form, button) {
  const fields = contents(form, button);
  fields.delete("csrfmiddlewaretoken");
  const score = [fields.get("score_a"), fields.get("score_b")].filter(Boolean).join("–");
  const choice = button ? meaning(button) : "";
  outbox.add({
    url: form.getAttribute("action") ?? location.pathname + location.search,
    body: String(fields),
    subject: form.dataset.subject,
    isChoice: form.dataset.outbox === "choice",
    place: form.closest("[data-place]").id,
    label: form.dataset.label,
    says: `${choice} ${score}`.trim(),
  });
}

function hold(form, button) {
  const action = button?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  held = { action, fields: contents(form, button), label: button ? meaning(button) : "" };
  document.dispatchEvent(new Event("outbox:changed"));
}

// As it was when its button was pressed: the page may have been redrawn since.
function release({ action, fields }) {
  const form = element("form", { method: "post", action, hidden: true });
  for (const [name, value] of fields) {
    form.append(element("input", { type: "hidden", name, value }));
  }
  document.body.append(form);
  form.dispatchEvent(new Event("leaving", { bubbles: true }));
  form.submit();
}

function mustWait(form) {
  const changesTournament = Boolean(form.elements.seen_revision);
  const mayHoldFile = form.enctype === "multipart/form-data";
  return changesTournament && !mayHoldFile && outbox.items().length > 0;
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented) return;
  if (form.dataset.outbox) {
    event.preventDefault();
    enqueue(form, submitter);
  } else if (mustWait(form)) {
    event.preventDefault();
    hold(form, submitter);
  }
});

document.addEventListener("outbox:changed", () => {
  if (!held) return;
  const waiting = outbox.items();
  const refused = waiting.find((item) => item.refusal);
  if (waiting.length && !refused) return;
  const form = held;
  held = null;
  if (!refused) {
    release(form);
    return;
  }
  outbox.placeOf(refused)?.focus();
  showTrouble(words.settle);
});

// The page takes up the version that its own item has made, or that a refusal has just shown the user.
function takeUp(item, seen) {
  if (!seen) return;
  const earlier = outbox.fieldsOf(item).get("seen");
  for (const field of document.querySelectorAll("[data-outbox] [name=seen]")) {
    if (field.form.dataset.subject !== item.subject) continue;
    if (field.value === earlier || field.dataset.newer === seen) {
      field.value = seen;
    }
    delete field.dataset.newer;
  }
}

document.addEventListener("outbox:saved", ({ detail: { item, answer } }) => {
  takeUp(item, answer.seen);
  if (answer.notice) showTrouble(answer.notice);
});

document.addEventListener("outbox:refused", ({ detail: { item, refusal } }) => takeUp(item, refusal.seen));
