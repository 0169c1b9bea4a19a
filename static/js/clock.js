// The round clock, which the organiser runs for the whole hall.
import { serverLead } from "./live.js";

export function minutesAndSeconds(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function tick() {
  for (const clock of document.querySelectorAll(".clock")) {
    const { ends, paused } = clock.dataset;
    const left = ends - (paused || Date.now() + serverLead);
    clock.textContent = `${paused ? "❚❚ " : ""}${minutesAndSeconds(left)}`;
    clock.classList.toggle("over", left <= 0);
  }
}

tick();
setInterval(tick, 250);
document.addEventListener("renewed", tick);
