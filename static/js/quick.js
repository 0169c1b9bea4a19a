// The quick page keeps its whole form in the browser, so that a reload or a closed tab loses nothing.
import { focusFirstOpen, moveOn } from "./keys.js";
import { showTrouble } from "./network.js";

const KEY = "quick pairing";
const form = () => document.getElementById("quick");
let latest = 0;

function contents() {
  const fields = new URLSearchParams(new FormData(form()));
  fields.delete("csrfmiddlewaretoken");
  return fields;
}

const save = () => localStorage.setItem(KEY, contents());

// Replaces the parts named, unless a later request has overtaken this one. Says whether it did.
async function send(fields, parts) {
  const turn = ++latest;
  fields.set("csrfmiddlewaretoken", form().elements.csrfmiddlewaretoken.value);
  try {
    const response = await fetch("/quick/", { method: "POST", body: fields, headers: { "HX-Request": "true" } });
    const text = await response.text();
    const page = new DOMParser().parseFromString(text, "text/html");
    if (!page.getElementById(parts[0])) return showTrouble(response.headers.get("Content-Type").startsWith("text/plain") ? text : undefined);
    if (turn !== latest) return false;
    for (const id of parts) document.getElementById(id).replaceWith(page.getElementById(id));
    return true;
  } catch {
    showTrouble();
  }
}

async function redraw(fields) {
  form().inert = true;
  if (await send(fields, ["quick"])) {
    scrollTo(0, 0);
    focusFirstOpen();
    return true;
  }
  form().inert = false;
}

document.addEventListener("input", ({ target }) => {
  if (!target.closest("#quick")) return;
  save();
  if (target.type !== "radio") return;
  moveOn(target.closest(".entry"));
  send(contents(), ["missing", "table"]);
});

document.addEventListener("click", (event) => {
  const asked = event.target.closest("[data-ask]");
  if (asked && !confirm(asked.dataset.ask)) event.preventDefault();
  else if (asked?.matches("[data-forget]")) localStorage.removeItem(KEY);
});

document.addEventListener("submit", async (event) => {
  const command = event.submitter?.value;
  if (event.target !== form() || command === "download" || command === "keep") return;
  event.preventDefault();
  const fields = contents();
  fields.set("do", command);
  if (await redraw(fields)) save();
});

// Another tab has moved the event on, and this one must not write an older state over it.
addEventListener("storage", ({ key }) => key === KEY && location.reload());

const stored = localStorage.getItem(KEY);
if (stored && !form().elements.document) {
  // If this fails the form stays locked, since typing in it would replace the stored event.
  redraw(new URLSearchParams(stored)).then((shown) => (form().inert = !shown));
}
