// The round clock, which the organiser runs for everyone.
import { serverLead } from "./live.js";

export function minutesAndSeconds(milliseconds) {
  const seconds = Math.ceil(Math.max(0, milliseconds) / 1000);
  const minutes = Math.floor(seconds / 60);
  const rest = String(seconds % 60).padStart(2, "0");
  return `${minutes}:${rest}`;
}

function tick() {
  for (const clock of document.querySelectorAll(".clock")) {
    const { ends, paused } = clock.dataset;
    const now = paused || Date.now() + serverLead;
    const left = ends - now;
    const pauseSign = paused ? "❚❚ " : "";
    clock.textContent = pauseSign + minutesAndSeconds(left);
    clock.classList.toggle("over", left <= 0);
  }
}

tick();
setInterval(tick, 250);
document.addEventListener("renewed", tick);
