// The quick page's requests. Each holds the whole event, so only the latest matters and any may be repeated.
const PATIENCE = 60_000; // Longer than pairing may wait and run on the server.
const FIRST_PAUSE = 500;
const LONGEST_PAUSE = 5000;
let latest = new AbortController();

// Gives up on the request that is under way. The signal tells a request that it has been given up on.
export function takeTurn() {
  latest.abort();
  latest = new AbortController();
  return latest.signal;
}

// Gives one of: `page`, `file`, `redirect`, the server's `complaint`, or nothing if no answer came.
export async function send(fields, turn) {
  const attempt = new AbortController();
  const abort = () => attempt.abort();
  const timer = setTimeout(abort, PATIENCE);
  turn.addEventListener("abort", abort);
  const token = document.querySelector("#quick [name=csrfmiddlewaretoken]").value;
  const headers = { "HX-Request": "true", "X-CSRFToken": token };
  // The server does once what comes twice under one key. Only keeping changes anything there.
  if (fields.get("do") === "keep") headers["Idempotency-Key"] = token;
  try {
    const response = await fetch("/quick/", { method: "POST", body: fields, headers, signal: attempt.signal });
    return await read(response);
  } catch {
    return {};
  } finally {
    clearTimeout(timer);
    turn.removeEventListener("abort", abort);
  }
}

function fileName(disposition) {
  const [, plain, encoded] = disposition.match(/filename="(.*)"|filename\*=utf-8''(.*)/);
  return plain ?? decodeURIComponent(encoded);
}

async function read(response) {
  const { headers } = response;
  if (headers.has("HX-Redirect")) return { redirect: headers.get("HX-Redirect") };
  const disposition = headers.get("Content-Disposition");
  if (disposition) return { file: new File([await response.blob()], fileName(disposition)) };
  const text = await response.text();
  if (headers.get("Content-Type")?.startsWith("text/plain")) return { complaint: text };
  const page = new DOMParser().parseFromString(text, "text/html");
  // A proxy or a venue's sign-in page may have answered instead.
  return page.getElementById("quick") ? { page } : {};
}

// Gives the page once it comes, or nothing if a later request has taken the turn.
export async function sendUntilAnswered(fields, turn, onFailure) {
  let pause = FIRST_PAUSE;
  while (!turn.aborted) {
    const { page, complaint } = await send(fields, turn);
    if (turn.aborted) break;
    if (page) return page;
    onFailure(complaint);
    await new Promise((resume) => setTimeout(resume, pause));
    pause = Math.min(2 * pause, LONGEST_PAUSE);
  }
}
