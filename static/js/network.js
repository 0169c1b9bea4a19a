// htmx is silent when a request fails. Here a failed save says so where it happened, and can be sent again.
import { refresh, refreshAfterSave } from "./live.js";

const toast = document.getElementById("trouble");
const submitters = new WeakMap();
const queues = new Map(); // taps made while a save was under way, by the id of the row or the sheet
const placeOf = (form) => form.closest("li, #tapping").id;
let toastTimer;

export function showTrouble(text = toast.dataset.offline) {
  toast.textContent = text;
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 8000);
}

export const showUnsaved = () => showTrouble(toast.dataset.unsaved);

function clearUnsaved(form) {
  form.classList.remove("unsaved");
  form.querySelector(".unsaved-notice")?.remove();
}

function retry(form) {
  clearUnsaved(form);
  submitters.get(form).click();
}

function markUnsaved(form, text) {
  const button = (textContent, onclick) => Object.assign(document.createElement("button"), { type: "button", textContent, onclick });
  const giveUp = () => {
    clearUnsaved(form);
    queues.delete(placeOf(form));
    form.reset();
    refresh();
  };
  const notice = Object.assign(document.createElement("p"), { className: "note alert unsaved-notice", role: "alert" });
  notice.append(`${toast.dataset.unsaved} ${text} `, button(toast.dataset.retry, () => retry(form)), button(toast.dataset.cancel, giveUp));
  form.classList.add("unsaved");
  form.append(notice);
}

const buttonFor = (place, value) => [...document.querySelectorAll(`#${place} button[name]`)].find((each) => each.value === value);

function failed(element, text = toast.dataset.offline) {
  if (!element.matches("[data-saves]")) return showTrouble(text);
  const place = placeOf(element);
  // On a row, a later tap has replaced the one that failed, and is what a retry sends.
  if (!element.matches("#calls") && queues.get(place)?.length) submitters.set(element, buttonFor(place, queues.get(place).pop()));
  markUnsaved(element, text);
}

// On a score sheet every tap counts, in order. Elsewhere only the last one does.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("[data-saves] button[name]");
    const form = button?.form;
    const isSheet = form?.matches("#calls");
    if (!form?.matches(isSheet ? ".htmx-request, .unsaved" : ".htmx-request")) return;
    event.preventDefault();
    event.stopPropagation();
    const place = placeOf(form);
    if (isSheet) queues.set(place, [...(queues.get(place) ?? []), button.value]);
    else queues.set(place, button === submitters.get(form) ? [] : [button.value]);
    if (form.matches(".unsaved")) retry(form);
  },
  true,
);

function sendQueued(place, saved) {
  const value = queues.get(place)?.shift();
  if (value === undefined) return;
  const button = buttonFor(place, value);
  if (saved && button) return button.click();
  queues.delete(place);
  showUnsaved();
}

document.addEventListener("htmx:beforeRequest", ({ detail: { elt, requestConfig } }) => {
  if (!elt.matches("[data-saves]")) return;
  submitters.set(elt, requestConfig.triggeringEvent.submitter);
  clearUnsaved(elt);
});
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, ({ detail }) => failed(detail.elt));
}
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const { xhr, requestConfig } = detail;
  const isPlain = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  if (detail.isError || isPlain) {
    detail.shouldSwap = false;
    failed(requestConfig.elt, isPlain ? xhr.responseText : undefined);
  } else if (requestConfig.elt.matches("[data-saves]")) {
    const place = placeOf(requestConfig.elt);
    setTimeout(() => {
      if (xhr.status === 200) refreshAfterSave();
      // A refusal takes the focus back, so that the next key does not pass it by unseen.
      else document.getElementById(place).focus();
      sendQueued(place, xhr.status === 200);
    });
  }
});

// Sending again is safe: each form names its fight and the version that it saw.
addEventListener("online", () => document.querySelectorAll(".unsaved").forEach(retry));
addEventListener("beforeunload", (event) => document.querySelector(".unsaved") && event.preventDefault());
