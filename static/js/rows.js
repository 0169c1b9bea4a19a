// The rows of the round page: moving on after a result, saving a typed score, and closing the round.
import { isUnsent, scoreFields } from "./choices.js";
import { moveOn, resultRows } from "./keys.js";
import { showTrouble } from "./network.js";
import { items } from "./outbox.js";
import { enqueue } from "./outbox_forms.js";

const hasUnsentScore = (row) => scoreFields(row).some(isUnsent);

// Half a score stays in its box. An empty pair takes the score away.
function saveTypedScore(row) {
  const filled = scoreFields(row).filter((field) => field.value.trim());
  if (!row.isConnected || !hasUnsentScore(row) || filled.length === 1) return;
  enqueue(row.querySelector("form"), row.querySelector("[data-enter]"));
}

function saveScoresBeforeClosing(event) {
  resultRows().forEach(saveTypedScore);
  const unfinished = resultRows().find(hasUnsentScore);
  if (!unfinished) return;
  event.preventDefault();
  unfinished.focus();
  showTrouble(document.getElementById("outbox").dataset.settle);
}

function beforeSubmit(event) {
  const { target: form, submitter } = event;
  const row = form.dataset.outbox ? form.closest(".result-row") : null;
  if (row && submitter?.value === "clear") {
    for (const field of scoreFields(row)) {
      field.value = "";
    }
  } else if (row?.contains(document.activeElement)) {
    moveOn(row);
  } else if (submitter?.id === "close") {
    saveScoresBeforeClosing(event);
  }
}

// On the way down, so that it comes before the outbox.
document.addEventListener("submit", beforeSubmit, { capture: true });

// Leaving a row saves its score. A row left untouched takes up the version that it has been showing.
document.addEventListener("focusout", ({ target }) => {
  const row = target.closest(".result-row");
  if (!row) return;
  setTimeout(() => {
    if (row.contains(document.activeElement) || row.matches(":active")) return;
    const seen = row.querySelector("[name=seen]");
    if (seen?.dataset.newer && !hasUnsentScore(row)) {
      seen.value = seen.dataset.newer;
    }
    saveTypedScore(row);
  });
});

addEventListener("pagehide", () => resultRows().forEach(saveTypedScore));

function hasWholeScoreToSend(row) {
  return hasUnsentScore(row) && scoreFields(row).every((field) => field.value.trim());
}

// The last results may still be on their way, or in their boxes. Closing then waits behind them.
function allowClosing() {
  const closeButton = document.getElementById("close");
  if (!closeButton) return;
  const rows = resultRows();
  const isPending = items().length > 0 || rows.some(hasWholeScoreToSend);
  const isComplete = rows.every((row) => row.matches(".done") || hasWholeScoreToSend(row));
  if (isPending && isComplete) closeButton.disabled = false;
}

for (const name of ["choices:shown", "input"]) {
  document.addEventListener(name, allowClosing);
}
