// A scoreboard stays on.
export { keepAwake as start } from "./wake-lock.js";
