// Keeps the screen on while the evening's scoreboard is shown.
export { keepAwake as start } from "./wake-lock.js";
