import "./clock.js";
import "./double_taps.js";
import "./favourite.js";
import "./network.js";
import "./workings.js";
import { refresh } from "./live.js";

document.querySelector("[data-print]")?.addEventListener("click", () => print());
document.querySelector(".tabs [aria-current]")?.scrollIntoView({ inline: "nearest", block: "nearest" });

// The projector turns its own pages.
if (document.querySelector("[data-turn]")) {
  setInterval(() => {
    history.replaceState(null, "", document.getElementById("live").dataset.turn);
    refresh();
  }, 10_000);
}
