// The quick page's form, kept in the browser so that a reload or a closed tab loses nothing.
const KEY = "quick pairing";

export function stored() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null; // The browser's settings forbid storage.
  }
}

// What this tab's form grew from. A tab that was asleep gets no `storage` event, so it has to compare.
let known = stored();

export const isOvertaken = () => stored() !== known;

export function catchUp() {
  known = stored();
  return known;
}

// Says whether the browser took it.
export function store(fields) {
  const texts = [...fields].filter(([, value]) => typeof value === "string");
  try {
    localStorage.setItem(KEY, new URLSearchParams(texts));
  } catch {
    return false;
  }
  catchUp();
  return true;
}

export function forget() {
  if (stored() !== null) localStorage.removeItem(KEY);
}
