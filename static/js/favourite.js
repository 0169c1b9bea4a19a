// "Where do I play?": the browser remembers one name for each tournament.
const home = document.body.dataset.home;
const link = document.getElementById("mine");
const key = `mine ${home}`;
const remembered = () => JSON.parse(localStorage.getItem(key));

function mark() {
  const mine = remembered();
  link.hidden = !mine;
  if (mine) Object.assign(link, { href: `${home}teams/${mine.id}/`, textContent: `★ ${mine.name}` });
  for (const row of document.querySelectorAll("[data-team]"))
    row.classList.toggle("favourite", row.dataset.team === mine?.id);
  const button = document.getElementById("me");
  button?.setAttribute("aria-pressed", button.dataset.remember === mine?.id);
}

if (link) {
  document.addEventListener("click", ({ target }) => {
    const chosen = target.closest("[data-remember]");
    if (!chosen) return;
    if (chosen.getAttribute("aria-pressed") === "true") localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify({ id: chosen.dataset.remember, name: chosen.dataset.name }));
    mark();
  });
  for (const name of ["DOMContentLoaded", "renewed", "htmx:afterSwap"]) document.addEventListener(name, mark);
}
