// Follows the tournament's event stream, and fetches the page again after each change.
import { morph } from "./morph.js";

const SILENCE = 40_000; // The server speaks at least every 15 seconds.
const GRACE = 5_000;
const staleNotice = document.getElementById("stale");
const shownRevision = () => document.getElementById("live")?.dataset.revision;

export let serverLead = 0; // how far the server's clock is ahead of this device's
let source, watchdog, retry, refetch, staleTimer;
let fetching = false;
let fetchAgain = false;
let overtaken = false;
let leavingUntil = 0;

export async function fetchPage(url) {
  const response = await fetch(url, { headers: { "X-Live": "1" }, signal: AbortSignal.timeout(15_000) });
  return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
}

function markStale() {
  staleTimer ??= setTimeout(() => (staleNotice.hidden = false), GRACE);
}

function markFresh() {
  clearTimeout(staleTimer);
  staleTimer = undefined;
  staleNotice.hidden = true;
}

export async function refresh() {
  if (!shownRevision()) return;
  if (fetching) {
    fetchAgain = true;
    return;
  }
  fetching = true;
  fetchAgain = overtaken = false;
  const url = location.href;
  try {
    const { response, page } = await fetchPage(url);
    if (Date.now() < leavingUntil) throw new Error("A form is on its way.");
    if (response.redirected) return location.assign(response.url);
    if ([403, 404, 409].includes(response.status)) return location.assign(location.pathname);
    if (!response.ok) throw new Error(response.statusText);
    if (url !== location.href) fetchAgain = true;
    else if (!overtaken) show(page);
  } catch {
    if (Date.now() >= leavingUntil) markStale();
    clearTimeout(refetch);
    refetch = setTimeout(refresh, 3000);
  } finally {
    fetching = false;
    if (fetchAgain) refresh();
  }
}

// A page fetched before one of our own saves would briefly take that save back, so it is dropped.
export function refreshAfterSave() {
  overtaken = true;
  refresh();
}

function show(page) {
  for (const region of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(region.id);
    if (fresh) morph(region, fresh);
    htmx.process(region);
  }
  // The address gains a key when the tournament is made private.
  document.body.dataset.stream = page.body.dataset.stream;
  markFresh();
  document.dispatchEvent(new Event("renewed"));
}

// While a form is on its way the page stands still, so that a second tap sends the very same form.
const standStill = () => (leavingUntil = Date.now() + 15_000);
addEventListener("submit", (event) => event.defaultPrevented || event.target.method !== "post" || standStill());
addEventListener("leaving", standStill);
addEventListener("pageshow", () => (leavingUntil = 0));

function disconnect() {
  source?.close();
  clearTimeout(watchdog);
  clearTimeout(retry);
}

function reconnectSoon() {
  disconnect();
  markStale();
  // At random, so that a whole hall does not come back in the same instant.
  retry = setTimeout(connect, 1500 + 2000 * Math.random());
}

function heard() {
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnectSoon, SILENCE);
}

function connect() {
  disconnect();
  // Browsers allow six connections to a host, so a hidden tab gives its own up.
  if (document.hidden) return;
  source = new EventSource(document.body.dataset.stream);
  heard();
  source.addEventListener("heartbeat", heard);
  source.onmessage = ({ data }) => {
    const { revision, now } = JSON.parse(data);
    serverLead = now - Date.now();
    heard();
    if (revision === shownRevision()) markFresh();
    else refresh();
  };
  source.onerror = () => {
    // Refused, and not just cut off: the page itself will tell whether the tournament has gone.
    if (source.readyState === EventSource.CLOSED) refresh();
    reconnectSoon();
  };
}

if (document.body.dataset.stream && shownRevision()) {
  connect();
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", reconnectSoon);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => event.persisted && connect());
}
