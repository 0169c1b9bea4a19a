// htmx is silent when a request fails. Here the user is told.
import { refresh } from "./live.js";

const TOAST_TIME = 8000;
const toast = document.getElementById("trouble");
let toastTimer;

export function showTrouble(text = toast.dataset.offline) {
  toast.textContent = text;
  toast.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    toast.hidden = true;
  }, TOAST_TIME);
}

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, () => showTrouble());
}

document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const isPlain = detail.xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
  if (!detail.isError && !isPlain) return;
  detail.shouldSwap = false;
  showTrouble(isPlain ? detail.xhr.responseText : undefined);
  refresh();
});
