// The quick page. What is typed or ticked is stored at once, so the network can neither lose nor reorder it.
import { focusFirstOpen, hasTickedResult, moveOn } from "./keys.js";
import { showTrouble } from "./network.js";
import { pause, send, sendUntilAnswered, takeTurn } from "./quick_server.js";
import { catchUp, forget, isOvertaken, store, stored } from "./quick_store.js";
import { redraw } from "./redraw.js";

const TYPING_PAUSE = 200;
const DERIVED_PARTS = ["as-read", "status", "step", "table"];
const part = (id) => document.getElementById(id);
const form = () => part("quick");
const isBusy = () => part("controls").disabled;

function contents() {
  const fields = new FormData(form());
  fields.delete("csrfmiddlewaretoken");
  fields.delete("file");
  return fields;
}

function save() {
  if (!store(contents())) showTrouble(form().dataset.unstored);
}

function show(page) {
  form().replaceWith(page.getElementById("quick"));
  part("waiting").hidden = true;
  part("trouble").hidden = true;
  scrollTo(0, 0);
  focusFirstOpen();
}

// Draws the stored tournament. It writes nothing, so no failure here can harm the tournament.
async function restore() {
  const kept = catchUp();
  if (kept === null) {
    location.replace(form().action);
    return;
  }
  part("controls").disabled = true;
  form().hidden = true;
  part("retrying").hidden = true;
  part("waiting").hidden = false;
  const page = await sendUntilAnswered(new URLSearchParams(kept), takeTurn(), (complaint) => {
    part("retrying").hidden = false;
    // A server that answers, but not with the tournament, might do so for ever.
    part("way-out").hidden = !complaint;
    if (complaint) showTrouble(complaint);
  });
  if (page) show(page);
}

// What was just done was meant for a tournament that another tab has since moved on, and must not replace it.
function yieldedToAnotherTab() {
  if (!isOvertaken()) return false;
  restore().then(() => showTrouble(form().dataset.overtaken));
  return true;
}

function missingText(count) {
  const { none, one, two } = part("missing").dataset;
  if (count === 0) return none;
  if (count === 1) return one;
  return two.replace("2", count);
}

function countMissing() {
  const rows = [...form().querySelectorAll("[data-state=open] .result-row")];
  if (!rows.length) return;
  const count = rows.filter((row) => !hasTickedResult(row)).length;
  part("missing").textContent = missingText(count);
  part("next").disabled = count > 0;
}

// Brings up to date what follows from the input. The input itself is left alone.
// `failure` says that a button was not obeyed, which stays true when the connection is back.
async function refresh(failure) {
  const turn = takeTurn();
  await pause(TYPING_PAUSE);
  const page = await sendUntilAnswered(contents(), turn, (complaint) => {
    if (part("table")) {
      showTrouble(complaint ?? failure ?? form().dataset.behind);
    }
  });
  if (!page) return;
  for (const id of DERIVED_PARTS) {
    const fresh = page.getElementById(id);
    if (part(id) && fresh) redraw(part(id), fresh);
  }
  if (failure) {
    showTrouble(failure);
  } else {
    part("trouble").hidden = true;
  }
  const refusal = page.getElementById("refusal");
  if (refusal) showTrouble(refusal.textContent);
}

function download(file) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
}

// The form is locked until the answer comes, so a second tap does nothing.
async function obey(command, { pairs = false } = {}) {
  if (isBusy() || yieldedToAnotherTab()) return;
  const fields = contents();
  fields.set("do", command);
  if (command === "open") fields.set("file", part("file").files[0] ?? "");
  part("controls").disabled = true;
  part("pairing").hidden = !pairs;
  const turn = takeTurn();
  const { page, file, redirect, complaint } = await send(fields);
  part("pairing").hidden = true;
  if (turn.isOver || yieldedToAnotherTab()) return;
  if (redirect) {
    location.assign(redirect);
  } else if (page) {
    show(page);
    save();
  } else if (file) {
    part("controls").disabled = false;
    download(file);
    refresh();
  } else {
    part("controls").disabled = false;
    const failure = complaint ?? form().dataset.failed;
    showTrouble(failure);
    refresh(failure);
  }
}

document.addEventListener("input", ({ target }) => {
  if (!form().contains(target) || yieldedToAnotherTab()) return;
  save();
  if (target.closest(".people")) return;
  countMissing();
  refresh();
});

document.addEventListener("click", (event) => {
  const { target } = event;
  // Not on `input`: choosing the result that is already ticked must move on too.
  if (target.matches(".result-row input:not([value=clear])")) {
    moveOn(target.closest(".result-row"));
  }
  const asked = target.closest("[data-ask]");
  if (!asked) return;
  if (!confirm(asked.dataset.ask) || yieldedToAnotherTab()) {
    event.preventDefault();
  } else if (asked.matches("[data-forget]")) {
    forget();
  }
});

// Safari 15 does not tell a submit event which button sent it. Enter in a field also comes as a click.
document.addEventListener("click", (event) => {
  const button = event.target.closest("#quick button[name=do]");
  if (!button || event.defaultPrevented) return;
  event.preventDefault();
  if (button.formNoValidate || form().reportValidity()) {
    obey(button.value, { pairs: button.matches("[data-pairs]") });
  }
});

addEventListener("storage", () => {
  if (isOvertaken()) restore();
});
// The browser may bring the page back as it was left, which after keeping is locked.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});

async function begin() {
  const cameToKeep = new URLSearchParams(location.search).has("keep");
  if (stored() !== null && !form().elements.document) await restore();
  if (!cameToKeep) return;
  history.replaceState(null, "", location.pathname);
  if (form().matches("[data-signed-in]") && part("table")) obey("keep");
}

// Not sooner, since htmx reads its settings at this event.
document.addEventListener("DOMContentLoaded", begin);
