import "./bout_clock.js";
import { focusFirstOpen, moveOn } from "./keys.js";
import { refresh } from "./live.js";
import { isTypedIn } from "./morph.js";
import { showUnsaved } from "./network.js";

const scoreFields = (entry) => [...entry.querySelectorAll("[inputmode]")];
const typedScores = (entry) => scoreFields(entry).some(isTypedIn);

focusFirstOpen();
document.addEventListener("htmx:beforeRequest", ({ detail: { elt, requestConfig } }) => {
  const entry = elt.closest(".entry");
  if (entry?.contains(document.activeElement) && requestConfig.triggeringEvent.submitter?.value !== "clear") moveOn(entry);
});

const isSaving = (entry) => entry.querySelector(".htmx-request");

function saveTypedScore(entry) {
  if (!entry.isConnected || !typedScores(entry) || isSaving(entry) || entry.querySelector(".unsaved")) return;
  if (scoreFields(entry).every((field) => field.value)) entry.querySelector("[data-enter]").click();
}

// Leaving a row saves its score. A row left untouched takes up the version that it has been showing.
document.addEventListener("focusout", ({ target }) => {
  const entry = target.closest(".entry");
  setTimeout(() => {
    if (!entry || entry.contains(document.activeElement)) return;
    const seen = entry.querySelector("[name=seen]");
    if (seen?.dataset.newer && !entry.querySelector(".unsaved")) seen.value = seen.dataset.newer;
    saveTypedScore(entry);
  });
});

// The answer to a save replaces its row, and must not take away what was typed while it was on its way.
document.addEventListener("htmx:beforeSwap", ({ detail: { target, requestConfig } }) => {
  if (!target.matches(".entry")) return;
  const typed = scoreFields(target).filter((field) => field.value !== requestConfig.formData.get(field.name));
  const focused = scoreFields(target).find((field) => field === document.activeElement);
  setTimeout(() => {
    const entry = document.getElementById(target.id);
    const { elements } = entry.querySelector("form");
    for (const field of typed) elements[field.name].value = field.value;
    if (focused) elements[focused.name].focus();
    else saveTypedScore(entry);
  });
});

document.addEventListener("submit", (event) => {
  if (event.submitter?.id !== "close") return;
  const pending = (entry) => entry.matches(".refused") || isSaving(entry) || entry.querySelector(".unsaved") || typedScores(entry);
  const entry = [...document.querySelectorAll(".entry")].find(pending);
  if (!entry) return;
  event.preventDefault();
  saveTypedScore(entry);
  if (isSaving(entry)) return;
  entry.focus();
  showUnsaved();
});

document.addEventListener("click", ({ target }) => {
  const entry = target.closest(".entry");
  if (target.matches("[data-dismiss]")) {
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
