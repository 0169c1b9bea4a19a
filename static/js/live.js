// Follows the tournament's event stream, and fetches the page again after each change.
import { redraw } from "./redraw.js";

const LONGEST_SILENCE = 40_000; // The server speaks at least every 15 seconds.
const STALE_NOTICE_DELAY = 5_000;
const REQUEST_TIMEOUT = 15_000;
const REFETCH_PAUSE = 3_000;
const PAGE_IS_GONE = [403, 404, 409];

const staleNotice = document.getElementById("stale");
const shownRevision = () => document.getElementById("live")?.dataset.revision;

export let serverLead = 0; // how far the server's clock is ahead of this device's
let stream;
let silenceTimer;
let reconnectTimer;
let refetchTimer;
let staleTimer;
let isFetching = false;
let mustFetchAgain = false;
let isOvertaken = false;
let leavingUntil = 0;

const isLeaving = () => Date.now() < leavingUntil;

export async function fetchPage(url) {
  const response = await fetch(url, {
    headers: { "X-Live": "1" },
    signal: AbortSignal.timeout(REQUEST_TIMEOUT),
  });
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  return { response, page };
}

function markStale() {
  if (staleTimer) return;
  staleTimer = setTimeout(() => {
    staleNotice.hidden = false;
  }, STALE_NOTICE_DELAY);
}

function markFresh() {
  clearTimeout(staleTimer);
  staleTimer = undefined;
  staleNotice.hidden = true;
}

async function fetchAndShow() {
  const url = location.href;
  const { response, page } = await fetchPage(url);
  if (isLeaving()) {
    throw new Error("A form is on its way.");
  }
  if (response.redirected) {
    location.assign(response.url);
  } else if (PAGE_IS_GONE.includes(response.status)) {
    location.assign(location.pathname);
  } else if (!response.ok) {
    throw new Error(response.statusText);
  } else if (url !== location.href) {
    mustFetchAgain = true;
  } else if (!isOvertaken) {
    show(page);
  }
}

export async function refresh() {
  if (!shownRevision()) return;
  if (isFetching) {
    mustFetchAgain = true;
    return;
  }
  isFetching = true;
  mustFetchAgain = false;
  isOvertaken = false;
  try {
    await fetchAndShow();
  } catch {
    if (!isLeaving()) markStale();
    clearTimeout(refetchTimer);
    refetchTimer = setTimeout(refresh, REFETCH_PAUSE);
  } finally {
    isFetching = false;
    if (mustFetchAgain) refresh();
  }
}

// A page fetched before one of our own saves would briefly take that save back, so it is dropped.
export function refreshAfterSave() {
  isOvertaken = true;
  refresh();
}

function show(page) {
  for (const region of document.querySelectorAll("[data-live]")) {
    const fresh = page.getElementById(region.id);
    if (fresh) redraw(region, fresh);
    htmx.process(region);
  }
  // The address gains a key when the tournament is made private.
  document.body.dataset.stream = page.body.dataset.stream;
  markFresh();
  document.dispatchEvent(new Event("renewed"));
}

// While a form is on its way the page stands still, so that a second tap sends the very same form.
function standStill() {
  leavingUntil = Date.now() + REQUEST_TIMEOUT;
}

addEventListener("submit", (event) => {
  if (!event.defaultPrevented && event.target.method === "post") standStill();
});
addEventListener("leaving", standStill);
addEventListener("pageshow", () => {
  leavingUntil = 0;
});

function disconnect() {
  stream?.close();
  clearTimeout(silenceTimer);
  clearTimeout(reconnectTimer);
}

function reconnectSoon() {
  disconnect();
  markStale();
  // At random, so that all the devices at a venue do not come back in the same instant.
  reconnectTimer = setTimeout(connect, 1500 + 2000 * Math.random());
}

function restartSilenceTimer() {
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(reconnectSoon, LONGEST_SILENCE);
}

function onRevision({ data }) {
  const { revision, now } = JSON.parse(data);
  serverLead = now - Date.now();
  restartSilenceTimer();
  if (revision === shownRevision()) {
    markFresh();
  } else {
    refresh();
  }
}

function onStreamError() {
  // Refused, and not just cut off: the page itself will tell whether the tournament has gone.
  if (stream.readyState === EventSource.CLOSED) refresh();
  reconnectSoon();
}

function connect() {
  disconnect();
  // Browsers allow six connections to a host, so a hidden tab gives its own up.
  if (document.hidden) return;
  stream = new EventSource(document.body.dataset.stream);
  restartSilenceTimer();
  stream.addEventListener("heartbeat", restartSilenceTimer);
  stream.addEventListener("message", onRevision);
  stream.addEventListener("error", onStreamError);
}

if (document.body.dataset.stream && shownRevision()) {
  connect();
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", reconnectSoon);
  addEventListener("pagehide", disconnect);
  addEventListener("pageshow", (event) => {
    if (event.persisted) connect();
  });
}
