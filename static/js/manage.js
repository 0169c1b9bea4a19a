// What the organiser's and the scorers' pages load.
import "./bout_clock.js";
import "./outbox_forms.js";
import "./outbox_notices.js";
import "./rows.js";
import { focusFirstOpen } from "./keys.js";
import * as outbox from "./outbox.js";

// On the page that edits a pairing, tapping two names fills in the swap.
function pickForSwap({ target }) {
  if (!target.matches("[data-pick]")) return;
  const [first, second] = document.querySelectorAll("#fields-swap input");
  if (first.value && second.value) {
    first.value = "";
    second.value = "";
  }
  const field = first.value ? second : first;
  field.value = target.value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  if (field === second) second.scrollIntoView({ block: "nearest" });
}

function localiseTimes() {
  const language = document.documentElement.lang;
  const style = { dateStyle: "medium", timeStyle: "medium" };
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(language, style);
  }
}

outbox.start();
if (!location.hash) focusFirstOpen();
localiseTimes();
document.addEventListener("click", pickForSwap);
document.addEventListener("renewed", localiseTimes);
