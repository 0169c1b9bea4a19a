import "./clock.js";
import "./double_taps.js";
import "./favourite.js";
import "./network.js";
import "./workings.js";
import { refresh } from "./live.js";

document.querySelector("[data-print]")?.addEventListener("click", () => print());

// Only the strip of tabs moves: the page may have opened at a row or at a refused field.
const tab = document.querySelector(".tabs [aria-current]");
if (tab) tab.parentElement.scrollLeft = tab.offsetLeft + tab.offsetWidth - tab.parentElement.clientWidth;

// The projector turns its own pages.
if (document.querySelector("[data-turn]")) {
  setInterval(() => {
    history.replaceState(null, "", document.getElementById("live").dataset.turn);
    refresh();
  }, 10_000);
}
