import "./bout_clock.js";
import { focusFirstOpen, moveOn } from "./keys.js";
import { refresh } from "./live.js";

focusFirstOpen();
document.addEventListener("htmx:beforeRequest", ({ detail: { elt, requestConfig } }) => {
  const entry = elt.closest(".entry");
  if (entry && requestConfig.triggeringEvent.submitter?.value !== "clear") moveOn(entry);
});
// A refusal takes the focus back, so that the next key does not pass it by unseen.
document.addEventListener("htmx:afterSwap", () => document.querySelector(".entry.refused")?.focus());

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
