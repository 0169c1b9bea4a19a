// "Where do I play?": the browser remembers one name for each tournament.
const home = document.body.dataset.home;
const link = document.getElementById("mine");
const STORAGE_KEY = `mine ${home}`;

function markFavourite() {
  const favourite = JSON.parse(localStorage.getItem(STORAGE_KEY));
  link.hidden = !favourite;
  if (favourite) {
    link.href = `${home}teams/${favourite.id}/`;
    link.textContent = `★ ${favourite.name}`;
  }
  for (const row of document.querySelectorAll("[data-team]")) {
    row.classList.toggle("favourite", row.dataset.team === favourite?.id);
  }
  const button = document.getElementById("me");
  button?.setAttribute("aria-pressed", button.dataset.remember === favourite?.id);
}

function rememberOrForget({ target }) {
  const chosen = target.closest("[data-remember]");
  if (!chosen) return;
  if (chosen.getAttribute("aria-pressed") === "true") {
    localStorage.removeItem(STORAGE_KEY);
  } else {
    const favourite = { id: chosen.dataset.remember, name: chosen.dataset.name };
    localStorage.setItem(STORAGE_KEY, JSON.stringify(favourite));
  }
  markFavourite();
}

if (link) {
  document.addEventListener("click", rememberOrForget);
  for (const name of ["DOMContentLoaded", "renewed", "htmx:afterSwap"]) {
    document.addEventListener(name, markFavourite);
  }
}
