import "./bout_clock.js";
import { focusFirstOpen, moveOn } from "./keys.js";
import { refresh } from "./live.js";
import { isTypedIn } from "./morph.js";
import { showUnsaved } from "./network.js";

const typedScores = (entry) => [...entry.querySelectorAll("[inputmode]")].some(isTypedIn);

focusFirstOpen();
document.addEventListener("htmx:beforeRequest", ({ detail: { elt, requestConfig } }) => {
  const entry = elt.closest(".entry");
  if (entry?.contains(document.activeElement) && requestConfig.triggeringEvent.submitter?.value !== "clear") moveOn(entry);
});

// A score is saved on leaving its row, with the winner that was already chosen if it had no score before.
document.addEventListener("focusout", ({ target }) => {
  const entry = target.closest(".entry");
  setTimeout(() => {
    if (!entry?.isConnected || entry.contains(document.activeElement) || !typedScores(entry)) return;
    if (entry.querySelector(".htmx-request, .unsaved")) return;
    const [a, b] = entry.querySelectorAll("[inputmode]");
    const chosen = !a.defaultValue && entry.querySelector("[aria-pressed=true]");
    if (a.value && b.value) (chosen || entry.querySelector("[value=score]")).click();
  });
});

document.addEventListener("submit", (event) => {
  if (event.submitter?.id !== "close") return;
  const pending = (entry) => entry.matches(".refused") || entry.querySelector(".htmx-request, .unsaved") || typedScores(entry);
  const entry = [...document.querySelectorAll(".entry")].find(pending);
  if (!entry) return;
  event.preventDefault();
  entry.focus();
  if (!entry.querySelector(".htmx-request")) showUnsaved();
});

document.addEventListener("click", ({ target }) => {
  const entry = target.closest(".entry");
  if (target.matches("[data-insist]")) {
    [...entry.querySelectorAll("[name=result]")].find((button) => button.value === target.dataset.insist).click();
  } else if (target.matches("[data-dismiss]")) {
    entry.classList.remove("refused");
    entry.querySelector("form").reset();
    refresh();
  } else if (target.matches("[data-pick]")) {
    const [one, other] = document.querySelectorAll("#fields-swap input");
    if (one.value && other.value) one.value = other.value = "";
    const field = one.value ? other : one;
    field.value = target.value;
    field.dispatchEvent(new Event("input", { bubbles: true }));
    if (field === other) other.scrollIntoView({ block: "nearest" });
  }
});

function localiseTimes() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "medium" });
  }
}
localiseTimes();
document.addEventListener("renewed", localiseTimes);
