// Brings part of the page up to date in place, so that scroll position, focus and open details stay.

const idOf = (node) => node.getAttribute?.("id");
export const isTypedIn = (field) =>
  field.options
    ? [...field.options].some(
        (option) => option.selected !== option.defaultSelected && (option.index || !option.selected),
      )
    : field.value !== field.defaultValue && field.type !== "radio";

// Whatever someone is in the middle of stays exactly as it is.
const isBusy = (element) => element.matches("[data-keep], .waiting, .htmx-request");

// A key or a typed score on this row is meant for the fight as it was. With the old version, the server will ask.
function keepsItsVersion(field) {
  const row = field.matches("[name=seen]") && field.closest(".result-row");
  return row && (row.matches(":focus-within") || [...row.querySelectorAll("[inputmode]")].some(isTypedIn));
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (isBusy(old) || old.isEqualNode(fresh)) return;
  if (keepsItsVersion(old)) {
    old.dataset.newer = fresh.value;
    return;
  }
  const isField = old.matches("input, select, textarea");
  if (isField && isTypedIn(old)) return;
  for (const { name } of [...old.attributes]) {
    if (name !== "open" && !fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
  if (isField && old.value !== fresh.value) old.value = fresh.value;
}

function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  const wantedIds = new Set(wanted.map(idOf));
  const known = new Map();
  for (const child of [...old.children].filter(idOf)) {
    if (wantedIds.has(idOf(child))) known.set(idOf(child), child);
    else child.remove();
  }
  let cursor = old.firstChild;
  const dropCursor = () => {
    const next = cursor.nextSibling;
    cursor.remove();
    cursor = next;
  };
  for (const node of wanted) {
    let match = known.get(idOf(node));
    // Moving an element would take its focus, so what lies in its way goes instead.
    while (match && cursor !== match && !idOf(cursor)) dropCursor();
    if (!idOf(node) && cursor && !idOf(cursor) && cursor.nodeName === node.nodeName) match = cursor;
    if (match && match === cursor) cursor = cursor.nextSibling;
    else old.insertBefore(match ?? node.cloneNode(true), cursor);
    if (match) morph(match, node);
  }
  while (cursor) dropCursor();
}
