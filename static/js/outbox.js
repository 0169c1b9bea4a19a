// The outbox. Results, calls, reports and check-ins are stored on the device, then sent one at a time, in order.
//
// An entry has an `id`, by which the server knows a repeat; a `url` and a `body`; and a `subject`, such as one fight.
// A refused entry also has a `refusal`. It waits for the user, and holds up only the later ones of its subject.
import { refreshAfterSave } from "./live.js";

const PREFIX = `outbox ${document.getElementById("outbox").dataset.manage} `;
const TIMEOUT = 15_000;
const LONGEST_PAUSE = 4000;
const PASSING_TROUBLE = [408, 429, 502, 503, 504];

// Why nothing is getting through: { text } from the server, { signIn } with an address, or {} for the network.
export let holdUp = null;
let sending = false;
let failures = 0;
let retryTimer;

const store = (entry) => localStorage.setItem(PREFIX + entry.id, JSON.stringify(entry));
const forget = (entry) => localStorage.removeItem(PREFIX + entry.id);
const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`outbox:${name}`, { detail }));
const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].join("-");
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

export const fieldsOf = (entry) => new URLSearchParams(entry.body);

const isCall = (entry) => fieldsOf(entry).has("call");
const isUndo = (entry) => fieldsOf(entry).has("undo");

// Where on this page the entry was made, if it can still be made there.
export function placeOf(entry) {
  const place = document.getElementById(entry.place);
  const forms = [...(place?.querySelectorAll("[data-subject]") ?? [])];
  return forms.some((form) => form.dataset.subject === entry.subject) ? place : null;
}

export function entries() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const found = keys.map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);
  return found.sort((one, other) => one.order - other.order);
}

const entriesBehind = (entry) => entries().filter((each) => each.subject === entry.subject && each.order > entry.order);

export function add(entry) {
  const earlier = entries();
  // A new choice on a row is the answer to whatever was refused there.
  if (entry.isChoice)
    earlier.filter((each) => each.subject === entry.subject && each.isChoice && each.refusal).forEach(forget);
  // Undo cancels a call that cannot have been stored: one that was refused, or that waits behind another.
  const own = earlier.filter((each) => each.subject === entry.subject);
  const last = own[own.length - 1];
  if (isUndo(entry) && last && isCall(last) && (last.refusal || own.length > 1)) return drop(last);
  const order = Math.max(Date.now(), ...earlier.map((each) => each.order + 1));
  store({ ...entry, id: newId(), order });
  changed();
}

export function drop(entry) {
  forget(entry);
  announce("dropped", { entry });
  refreshAfterSave();
  changed();
}

// Sends a refused entry again, with any fields that the server's offer changes.
export function resend(entry, fields = {}) {
  const renewed = withFields(entry, fields);
  passOn(entry, fields);
  const id = renewed.body === entry.body ? entry.id : newId();
  forget(entry);
  store({ ...renewed, id, refusal: null });
  changed();
}

function withFields(entry, fields) {
  const body = fieldsOf(entry);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  return { ...entry, body: String(body) };
}

// The entries behind this one were made on top of it, so they follow it to the fight's next version or bout.
function passOn(entry, fields) {
  const own = fieldsOf(entry);
  for (const later of entriesBehind(entry)) {
    const shared = Object.entries(fields).filter(([name]) => fieldsOf(later).get(name) === own.get(name));
    store(withFields(later, Object.fromEntries(shared)));
  }
}

function nextToSend() {
  const blocked = new Set();
  for (const entry of entries()) {
    if (entry.refusal) blocked.add(entry.subject);
    else if (!blocked.has(entry.subject)) return entry;
  }
}

function changed() {
  announce("changed");
  sendAll();
}

async function sendAll() {
  if (sending) return;
  sending = true;
  clearTimeout(retryTimer);
  for (let entry = nextToSend(); entry; entry = nextToSend()) {
    holdUp = await send(entry).catch(() => ({}));
    failures = holdUp ? failures + 1 : 0;
    announce("changed");
    if (holdUp) {
      retryTimer = setTimeout(sendAll, Math.min(LONGEST_PAUSE, 150 * 2 ** failures));
      break;
    }
  }
  sending = false;
}

// Gives what holds the entry up, or null once it is settled one way or the other.
async function send(entry) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), TIMEOUT);
  const headers = { "Idempotency-Key": entry.id, "X-CSRFToken": csrfToken(), "HX-Request": "true" };
  const response = await fetch(entry.url, { method: "POST", body: fieldsOf(entry), headers, signal: giveUp.signal });
  const text = await response.text();
  const type = response.headers.get("Content-Type") ?? "";
  const signIn = response.headers.get("HX-Redirect");
  if (signIn) return { signIn };

  const isPlain = type.startsWith("text/plain");
  // Any other answer is not the server's: a proxy's error page, or the sign-in page of a hotel's wifi.
  if (!isPlain && !type.startsWith("application/json")) return {};
  if (PASSING_TROUBLE.includes(response.status)) return { text };
  const answer = isPlain ? { problem: text, mayPass: response.status !== 409 } : JSON.parse(text);
  if (response.ok) settleSaved(entry, answer);
  else settleRefused(entry, answer);
  refreshAfterSave();
  return null;
}

function settleSaved(entry, answer) {
  if (answer.seen) passOn(entry, { seen: answer.seen });
  forget(entry);
  announce("saved", { entry, answer });
}

function settleRefused(entry, refusal) {
  // On a row only the last choice matters, so that is the one to ask about.
  if (entry.isChoice && entriesBehind(entry).some((later) => later.isChoice)) return forget(entry);
  const [next] = entriesBehind(entry);
  if (isCall(entry) && next && isUndo(next)) return [entry, next].forEach(forget);
  // Another tab may have settled it meanwhile.
  if (localStorage.getItem(PREFIX + entry.id) === null) return;
  store({ ...entry, refusal });
  announce("refused", { entry, refusal });
}

export function start() {
  addEventListener("online", sendAll);
  addEventListener("storage", () => announce("changed"));
  document.addEventListener("visibilitychange", sendAll);
  // Another tab may have been closed with entries still waiting.
  setInterval(sendAll, 3 * LONGEST_PAUSE);
  changed();
}
