// One key for a result, and on to the next open fight.
const KEY_ALIASES = { "=": "0", x: "0", Backspace: "Delete" };
const ARROW_STEPS = { ArrowDown: 1, ArrowUp: -1 };
let isChoosingByKey = false;

export const resultRows = () => [...document.querySelectorAll(".result-row")];
export const hasTickedResult = (row) => row.querySelector(":checked:not([value=clear])") !== null;
const isOpen = (row) => !row.matches(".done") && !hasTickedResult(row);

export function focusFirstOpen() {
  resultRows().find(isOpen)?.focus({ preventScroll: true });
}

function nextOpenRow(row) {
  const rows = resultRows();
  const index = rows.indexOf(row);
  const below = rows.slice(index + 1);
  const above = rows.slice(0, index);
  return below.find(isOpen) ?? above.find(isOpen);
}

export function moveOn(row) {
  const next = nextOpenRow(row);
  const wasTyping = document.activeElement.matches("[inputmode]");
  const scoreField = wasTyping ? next?.querySelector("[inputmode]") : null;
  const target = scoreField ?? next ?? row;
  // A click must not scroll the page away from under the pointer.
  target.focus({ preventScroll: !isChoosingByKey && !wasTyping });
}

function moveByArrow(row, event) {
  event.preventDefault();
  const rows = resultRows();
  const index = rows.indexOf(row) + ARROW_STEPS[event.key];
  rows[index]?.focus();
}

function chooseByKey(row, event) {
  const key = KEY_ALIASES[event.key] ?? event.key;
  const controls = [...row.querySelectorAll("[data-key]")];
  const control = controls.find((each) => each.dataset.key === key);
  if (!control) return;
  event.preventDefault();
  isChoosingByKey = true;
  control.click();
  isChoosingByKey = false;
}

document.addEventListener("keydown", (event) => {
  const row = event.target.closest(".result-row");
  if (!row || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in ARROW_STEPS) {
    moveByArrow(row, event);
  } else if (!event.target.matches("[inputmode]") && !event.repeat) {
    chooseByKey(row, event);
  }
});
