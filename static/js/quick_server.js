// The quick page's requests. Each holds the whole tournament, so only the latest matters and any may be repeated.
const FIRST_PAUSE = 500;
const LONGEST_PAUSE = 5000;

// Its attributes tell htmx how to send. It stands outside the form, which each answer may replace.
const sender = document.getElementById("sender");
let latestTurn = {};

// The page has words of its own for a failure, so the general notice is kept out of it.
for (const name of ["htmx:sendError", "htmx:timeout"]) {
  sender.addEventListener(name, (event) => event.stopPropagation());
}

export function pause(milliseconds) {
  return new Promise((resume) => setTimeout(resume, milliseconds));
}

// Ends the turn of whatever is waiting for an answer, or waiting to try again.
export function takeTurn() {
  latestTurn.isOver = true;
  latestTurn = { isOver: false };
  return latestTurn;
}

// Gives one of: `page`, `file`, `redirect`, the server's `complaint`, or nothing if no answer came.
export async function send(fields) {
  const form = document.getElementById("quick");
  const token = form.elements.csrfmiddlewaretoken.value;
  const headers = { "X-CSRFToken": token };
  // The server does once what comes twice under one key. Only keeping changes anything there.
  if (fields.get("do") === "keep") {
    headers["Idempotency-Key"] = token;
  }
  let answer = {};
  try {
    await htmx.ajax("post", form.action, {
      source: sender,
      values: Object.fromEntries(fields),
      headers,
      // In place of a swap: another tab may have moved on meanwhile, so the caller decides what is shown.
      handler: (_sender, { xhr }) => {
        answer = read(xhr);
      },
    });
  } catch {
    // No connection, too slow, or replaced by a later request.
  }
  return answer;
}

function fileName(disposition) {
  const { plain, encoded } = disposition.match(/filename="(?<plain>.*)"|filename\*=utf-8''(?<encoded>.*)/).groups;
  return plain ?? decodeURIComponent(encoded);
}

function read(xhr) {
  const redirect = xhr.getResponseHeader("HX-Redirect");
  if (redirect) {
    return { redirect };
  }
  const disposition = xhr.getResponseHeader("Content-Disposition");
  if (disposition?.includes("filename")) {
    return { file: new File([xhr.responseText], fileName(disposition)) };
  }
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) {
    return { complaint: xhr.responseText };
  }
  const page = new DOMParser().parseFromString(xhr.responseText, "text/html");
  // A proxy or a venue's sign-in page may have answered instead.
  return page.getElementById("quick") ? { page } : {};
}

// Gives the page once it comes, or nothing if a later request has taken the turn.
export async function sendUntilAnswered(fields, turn, onFailure) {
  let milliseconds = FIRST_PAUSE;
  while (!turn.isOver) {
    const { page, complaint } = await send(fields);
    if (turn.isOver) break;
    if (page) return page;
    onFailure(complaint);
    await pause(milliseconds);
    milliseconds = Math.min(2 * milliseconds, LONGEST_PAUSE);
  }
}
