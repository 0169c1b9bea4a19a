// A choice on a row shows at once, and stays until the server has it. So the next key finds the page as it will be.
import * as outbox from "./outbox.js";

export const scoreFields = (place) => [...place.querySelectorAll("[inputmode]")];

// Typed, and not yet handed to the outbox.
export const isUnsent = (field) => field.value !== (field.dataset.sent ?? field.defaultValue);

function showScore(place, fields) {
  for (const field of scoreFields(place)) {
    const sent = fields.get(field.name) ?? "";
    if (!isUnsent(field)) field.value = sent;
    field.dataset.sent = sent;
  }
}

function showResult(place, fields) {
  const result = fields.get("result");
  if (result === "score") {
    if (fields.get("score_a")) place.classList.add("done");
    return;
  }
  place.classList.toggle("done", result !== "clear");
  for (const button of place.querySelectorAll("[name=result][aria-pressed]")) {
    button.setAttribute("aria-pressed", button.value === result);
  }
}

function showArrival(place, fields) {
  const button = place.querySelector("[aria-pressed]");
  button.name = fields.has("arrived") ? "gone" : "arrived";
  button.setAttribute("aria-pressed", fields.has("arrived"));
}

function draw() {
  const choices = outbox.items().filter((item) => item.isChoice);
  for (const place of document.querySelectorAll("[data-place].waiting")) {
    place.classList.remove("waiting");
  }
  for (const item of choices) {
    const place = outbox.placeOf(item);
    if (!place) continue;
    const fields = outbox.fieldsOf(item);
    showScore(place, fields);
    if (item.refusal) continue;
    place.classList.add("waiting");
    if (fields.has("result")) {
      showResult(place, fields);
    } else {
      showArrival(place, fields);
    }
  }
  document.dispatchEvent(new Event("choices:shown"));
}

for (const name of ["outbox:changed", "renewed", "htmx:afterSwap"]) {
  document.addEventListener(name, draw);
}

// What was saved is no longer something that the user is in the middle of, so the server's page may replace it.
document.addEventListener("outbox:saved", ({ detail: { item } }) => {
  const place = outbox.placeOf(item);
  if (!place) return;
  const fields = outbox.fieldsOf(item);
  for (const field of scoreFields(place)) {
    field.defaultValue = fields.get(field.name) ?? "";
  }
  for (const select of place.querySelectorAll("select")) {
    if (!fields.getAll(select.name).includes(select.value)) continue;
    for (const option of select.options) {
      option.defaultSelected = option.selected;
    }
  }
});

document.addEventListener("outbox:dropped", ({ detail: { item } }) => {
  const place = outbox.placeOf(item);
  if (!place) return;
  for (const field of scoreFields(place)) {
    delete field.dataset.sent;
  }
  for (const form of place.querySelectorAll("form")) {
    form.reset();
  }
});
