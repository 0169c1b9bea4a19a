// What every page loads.
import "./clock.js";
import "./double_taps.js";
import "./favourite.js";
import "./network.js";
import "./workings.js";
import { refresh } from "./live.js";

const PROJECTOR_PAGE_TIME = 10_000;

// Only the strip of tabs moves: the page may have opened at a row or at a refused field.
function revealCurrentTab() {
  const tab = document.querySelector(".tabs [aria-current]");
  if (!tab) return;
  const strip = tab.parentElement;
  strip.scrollLeft = tab.offsetLeft + tab.offsetWidth - strip.clientWidth;
}

function turnProjectorPage() {
  const nextPage = document.getElementById("live").dataset.turn;
  history.replaceState(null, "", nextPage);
  refresh();
}

revealCurrentTab();
document.querySelector("[data-print]")?.addEventListener("click", () => print());
if (document.querySelector("[data-turn]")) {
  setInterval(turnProjectorPage, PROJECTOR_PAGE_TIME);
}
