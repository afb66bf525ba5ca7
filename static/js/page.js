// Starts the app on a page from the computer. The phone edition has a start of its own.

import { startApp } from "./app.js";
import { startLoadedPage } from "./navigation.js";

startApp();
startLoadedPage();
