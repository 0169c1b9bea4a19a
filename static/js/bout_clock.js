// The bout clock runs on the scorer's own tablet, so that it starts and stops at a touch on any network.
import { minutesAndSeconds } from "./clock.js";

const STORAGE_KEY = "bout minutes";
const clock = document.getElementById("bout-clock");
const face = clock?.querySelector("[data-clock=toggle]");
const minutes = clock?.querySelector("select");

let timedBout;
let spentBeforeStart = 0;
let startedAt = null;

const currentBout = () => document.getElementById("calls")?.dataset.bout;
const isRunning = () => startedAt !== null;

function spent() {
  const sinceStart = isRunning() ? Date.now() - startedAt : 0;
  return spentBeforeStart + sinceStart;
}

function reset() {
  timedBout = currentBout();
  spentBeforeStart = 0;
  startedAt = null;
}

function stop() {
  spentBeforeStart = spent();
  startedAt = null;
}

function startOrStop() {
  if (isRunning()) {
    stop();
  } else {
    startedAt = Date.now();
  }
  draw();
}

function draw() {
  if (timedBout !== currentBout()) reset();
  const left = minutes.value * 60_000 - spent();
  if (left <= 0) stop();
  face.textContent = minutesAndSeconds(left);
  face.classList.toggle("over", left <= 0);
  face.setAttribute("aria-pressed", isRunning());
}

if (clock) {
  minutes.value = localStorage.getItem(STORAGE_KEY) ?? minutes.value;
  minutes.addEventListener("change", () => localStorage.setItem(STORAGE_KEY, minutes.value));
  face.addEventListener("click", startOrStop);
  clock.querySelector("[data-clock=reset]").addEventListener("click", reset);
  reset();
  setInterval(draw, 100);
}
