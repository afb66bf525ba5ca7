// A scoreboard stays on.
export { keepAwake as start } from "./awake.js";
