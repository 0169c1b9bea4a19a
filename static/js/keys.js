// One key for a result, and on to the next open fight.
const entries = () => [...document.querySelectorAll(".result-row")];
const isOpen = (entry) => !entry.matches(".done") && !entry.querySelector(":checked:not([value=clear])");
const SAME_AS = { "=": "0", x: "0", Backspace: "Delete" };
const STEPS = { ArrowDown: 1, ArrowUp: -1 };
let byKey = false;

export function focusFirstOpen() {
  entries().find(isOpen)?.focus({ preventScroll: true });
}

export function moveOn(entry) {
  const all = entries();
  const index = all.indexOf(entry);
  const next = [...all.slice(index + 1), ...all.slice(0, index)].find(isOpen);
  const wasTyping = document.activeElement.matches("[inputmode]");
  // A click must not scroll the page away from under the pointer.
  ((wasTyping && next?.querySelector("[inputmode]")) || next || entry).focus({ preventScroll: !byKey && !wasTyping });
}

document.addEventListener("keydown", (event) => {
  const entry = event.target.closest(".result-row");
  if (!entry || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in STEPS) {
    event.preventDefault();
    entries()[entries().indexOf(entry) + STEPS[event.key]]?.focus();
  } else if (!event.target.matches("[inputmode]") && !event.repeat) {
    const key = SAME_AS[event.key] ?? event.key;
    const control = [...entry.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);
    if (!control) return;
    event.preventDefault();
    byKey = true;
    control.click();
    byKey = false;
  }
});
