// htmx is silent when a request fails. Here a failed save says so where it happened, and can be sent again.
import { refreshAfterSave } from "./live.js";

const toast = document.getElementById("trouble");
const submitters = new WeakMap();
let toastTimer;

export function showTrouble(text = toast.dataset.offline) {
  toast.textContent = text;
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toast.hidden = true), 8000);
}

function markUnsaved(form, text) {
  const retry = Object.assign(document.createElement("button"), { type: "button", textContent: toast.dataset.retry });
  retry.onclick = () => submitters.get(form).click();
  const notice = Object.assign(document.createElement("p"), { className: "note alert unsaved-notice", role: "alert" });
  notice.append(`${toast.dataset.unsaved} ${text} `, retry);
  form.classList.add("unsaved");
  form.after(notice);
}

function failed(element, text = toast.dataset.offline) {
  if (element.matches("[data-saves]")) markUnsaved(element, text);
  else showTrouble(text);
}

document.addEventListener("htmx:beforeRequest", ({ detail: { elt, requestConfig } }) => {
  if (!elt.matches("[data-saves]")) return;
  submitters.set(elt, requestConfig.triggeringEvent.submitter);
  elt.classList.remove("unsaved");
  elt.parentElement.querySelector(".unsaved-notice")?.remove();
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
  } else if (requestConfig.elt.matches("[data-saves]") && xhr.status === 200) {
    setTimeout(refreshAfterSave);
  }
});

// Sending again is safe: each form names its fight and the version that it saw.
addEventListener("online", () => document.querySelectorAll(".unsaved").forEach((form) => submitters.get(form).click()));
addEventListener("beforeunload", (event) => document.querySelector(".unsaved") && event.preventDefault());
