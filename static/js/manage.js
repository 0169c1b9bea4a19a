import "./bout_clock.js";
import "./outbox_forms.js";
import "./outbox_notices.js";
import "./rows.js";
import { focusFirstOpen } from "./keys.js";
import * as outbox from "./outbox.js";

outbox.start();
if (!location.hash) focusFirstOpen();

// On the page that edits a pairing, tapping two names fills in the swap.
document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-pick]")) return;
  const [one, other] = document.querySelectorAll("#fields-swap input");
  if (one.value && other.value) one.value = other.value = "";
  const field = one.value ? other : one;
  field.value = target.value;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  if (field === other) other.scrollIntoView({ block: "nearest" });
});

function localiseTimes() {
  for (const time of document.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "medium",
    });
  }
}
localiseTimes();
document.addEventListener("renewed", localiseTimes);
