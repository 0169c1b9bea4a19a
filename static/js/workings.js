// A tie-break value opens to its terms over the table, and stays open and current while the table changes.
import { fetchPage } from "./live.js";
import { showTrouble } from "./network.js";

const dialog = document.getElementById("why");
let url;

async function load() {
  const { page } = await fetchPage(url);
  document.getElementById("working").replaceWith(page.getElementById("working") ?? document.getElementById("working"));
}

if (dialog) {
  document.addEventListener("click", (event) => {
    const value = event.target.closest("a.working-link, [data-working]");
    if (!value) return;
    event.preventDefault();
    url = value.href;
    load().then(
      () => dialog.showModal(),
      () => showTrouble(),
    );
  });
  document.addEventListener("renewed", () => dialog.open && load().catch(() => showTrouble()));
}
