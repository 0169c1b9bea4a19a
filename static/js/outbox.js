// The outbox. Results, calls, reports and check-ins are stored on the device, then sent one at a time, in order.
//
// An item has an `id`, by which the server knows a repeat; a `url` and a `body`; and a `subject`, such as one fight.
// A refused item also has a `refusal`. It waits for the user, and holds up only the later ones of its subject.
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

const store = (item) => localStorage.setItem(PREFIX + item.id, JSON.stringify(item));
const forget = (item) => localStorage.removeItem(PREFIX + item.id);
const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`outbox:${name}`, { detail }));
const newId = () => [...crypto.getRandomValues(new Uint32Array(4))].join("-");
const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";

export const fieldsOf = (item) => new URLSearchParams(item.body);

const isCall = (item) => fieldsOf(item).has("call");
const isUndo = (item) => fieldsOf(item).has("undo");

// Where on this page the item was made, if it can still be made there.
export function placeOf(item) {
  const place = document.getElementById(item.place);
  const forms = [...(place?.querySelectorAll("[data-subject]") ?? [])];
  return forms.some((form) => form.dataset.subject === item.subject) ? place : null;
}

export function items() {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
  const found = keys.map((key) => JSON.parse(localStorage.getItem(key))).filter(Boolean);
  return found.sort((one, other) => one.order - other.order);
}

function itemsBehind(item) {
  return items().filter((each) => each.subject === item.subject && each.order > item.order);
}

// Undo cancels a call that cannot have been stored: one that was refused, or that waits behind another.
function cancellableCall(ofSubject) {
  const last = ofSubject[ofSubject.length - 1];
  if (!last || !isCall(last)) return null;
  const cannotBeStored = last.refusal || ofSubject.length > 1;
  return cannotBeStored ? last : null;
}

export function add(item) {
  const earlier = items();
  const ofSubject = earlier.filter((each) => each.subject === item.subject);
  // A new choice on a row is the answer to whatever was refused there.
  if (item.isChoice) {
    const refusedChoices = ofSubject.filter((each) => each.isChoice && each.refusal);
    refusedChoices.forEach(forget);
  }
  const cancelled = isUndo(item) && cancellableCall(ofSubject);
  if (cancelled) {
    drop(cancelled);
    return;
  }
  const order = Math.max(Date.now(), ...earlier.map((each) => each.order + 1));
  store({ ...item, id: newId(), order });
  changed();
}

export function drop(item) {
  forget(item);
  announce("dropped", { item });
  refreshAfterSave();
  changed();
}

// Sends a refused item again, with any fields that the server's offer changes.
export function resend(item, fields = {}) {
  const renewed = withFields(item, fields);
  passOn(item, fields);
  const id = renewed.body === item.body ? item.id : newId();
  forget(item);
  store({ ...renewed, id, refusal: null });
  changed();
}

function withFields(item, fields) {
  const body = fieldsOf(item);
  for (const [name, value] of Object.entries(fields)) {
    body.set(name, value);
  }
  return { ...item, body: String(body) };
}

// The items behind this one were made on top of it, so they follow it to the fight's next version or bout.
function passOn(item, fields) {
  const own = fieldsOf(item);
  for (const later of itemsBehind(item)) {
    const shared = Object.entries(fields).filter(([name]) => fieldsOf(later).get(name) === own.get(name));
    store(withFields(later, Object.fromEntries(shared)));
  }
}

function nextToSend() {
  const blocked = new Set();
  for (const item of items()) {
    if (item.refusal) {
      blocked.add(item.subject);
    } else if (!blocked.has(item.subject)) {
      return item;
    }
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
  for (let item = nextToSend(); item; item = nextToSend()) {
    holdUp = await send(item).catch(() => ({}));
    failures = holdUp ? failures + 1 : 0;
    announce("changed");
    if (holdUp) {
      const pause = Math.min(LONGEST_PAUSE, 150 * 2 ** failures);
      retryTimer = setTimeout(sendAll, pause);
      break;
    }
  }
  sending = false;
}

// Gives what holds the item up, or null once it is settled one way or the other.
async function send(item) {
  const giveUp = new AbortController();
  setTimeout(() => giveUp.abort(), TIMEOUT);
  const headers = { "Idempotency-Key": item.id, "X-CSRFToken": csrfToken(), "HX-Request": "true" };
  const response = await fetch(item.url, { method: "POST", body: fieldsOf(item), headers, signal: giveUp.signal });
  const text = await response.text();
  const type = response.headers.get("Content-Type") ?? "";
  const signIn = response.headers.get("HX-Redirect");
  if (signIn) return { signIn };

  const isPlain = type.startsWith("text/plain");
  // Any other answer is not the server's: a proxy's error page, or the sign-in page of a hotel's wifi.
  if (!isPlain && !type.startsWith("application/json")) return {};
  if (PASSING_TROUBLE.includes(response.status)) return { text };
  const answer = isPlain ? { problem: text, mayPass: response.status !== 409 } : JSON.parse(text);
  if (response.ok) {
    settleSaved(item, answer);
  } else {
    settleRefused(item, answer);
  }
  refreshAfterSave();
  return null;
}

function settleSaved(item, answer) {
  if (answer.seen) passOn(item, { seen: answer.seen });
  forget(item);
  announce("saved", { item, answer });
}

function settleRefused(item, refusal) {
  const behind = itemsBehind(item);
  // On a row only the last choice matters, so that is the one to ask about.
  if (item.isChoice && behind.some((later) => later.isChoice)) {
    forget(item);
    return;
  }
  const [next] = behind;
  if (isCall(item) && next && isUndo(next)) {
    forget(item);
    forget(next);
    return;
  }
  // Another tab may have settled it meanwhile.
  if (localStorage.getItem(PREFIX + item.id) === null) return;
  store({ ...item, refusal });
  announce("refused", { item, refusal });
}

export function start() {
  addEventListener("online", sendAll);
  addEventListener("storage", () => announce("changed"));
  document.addEventListener("visibilitychange", sendAll);
  // Another tab may have been closed with items still waiting.
  setInterval(sendAll, 3 * LONGEST_PAUSE);
  changed();
}
