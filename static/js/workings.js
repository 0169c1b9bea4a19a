// A tie-break value opens to its terms over the standings, and stays open and current while they change.
import { fetchPage } from "./live.js";
import { showTrouble } from "./network.js";

const dialog = document.getElementById("why");
let url;

async function load() {
  const { page } = await fetchPage(url);
  const fresh = page.getElementById("working");
  if (fresh) {
    document.getElementById("working").replaceWith(fresh);
  }
}

async function openWorking(event) {
  const link = event.target.closest("a.working-link, [data-working]");
  if (!link) return;
  event.preventDefault();
  url = link.href;
  try {
    await load();
  } catch {
    showTrouble();
    return;
  }
  dialog.showModal();
}

function reloadIfOpen() {
  if (!dialog.open) return;
  load().catch(() => showTrouble());
}

if (dialog) {
  document.addEventListener("click", openWorking);
  document.addEventListener("renewed", reloadIfOpen);
}
