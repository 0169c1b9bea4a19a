// Brings part of the page up to date in place. Idiomorph does the work, and is told here what to leave alone.

function isChanged(option) {
  // A select shows its first option when none is marked as selected.
  const isFallback = option.index === 0 && option.selected;
  return option.selected !== option.defaultSelected && !isFallback;
}

function isTypedIn(field) {
  if (field.matches("select")) {
    return [...field.options].some(isChanged);
  }
  return field.type !== "radio" && field.value !== field.defaultValue;
}

// A key or a typed score on this row is meant for the fight as it was. With the old version, the server will ask.
function keepsItsVersion(field) {
  const row = field.matches("[name=seen]") && field.closest(".result-row");
  if (!row) return false;
  const scoreFields = [...row.querySelectorAll("[inputmode]")];
  return row.matches(":focus-within") || scoreFields.some(isTypedIn);
}

// Whatever someone is in the middle of stays exactly as it is.
function beforeNodeMorphed(shown, fresh) {
  if (shown.nodeType !== Node.ELEMENT_NODE) return true;
  if (shown.matches("[data-keep], .waiting, .htmx-request")) return false;
  if (shown.isEqualNode(fresh)) return false;
  if (keepsItsVersion(shown)) {
    shown.dataset.newer = fresh.value;
    return false;
  }
  const isField = shown.matches("input, select, textarea");
  return !(isField && isTypedIn(shown));
}

// What the user has opened, closed or ticked stays so.
function beforeAttributeUpdated(name, element) {
  if (name === "checked") {
    return element.checked === element.defaultChecked;
  }
  // An empty element is one that idiomorph has just made, and starts as the server drew it.
  return name !== "open" || !element.hasChildNodes();
}

export function redraw(shown, fresh) {
  // Idiomorph may take an element out and put it back, which scrolls it to its start.
  const frames = [...shown.querySelectorAll(".scroll-frame")];
  const offsets = new Map(frames.map((frame) => [frame, frame.scrollLeft]));
  Idiomorph.morph(shown, fresh, { callbacks: { beforeNodeMorphed, beforeAttributeUpdated } });
  for (const [frame, offset] of offsets) {
    if (frame.scrollLeft !== offset) frame.scrollLeft = offset;
  }
}
