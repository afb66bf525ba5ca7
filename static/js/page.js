// The entry point of the server edition. The phone edition's is phone/main.js.

import { startApp } from "./app.js";
import { startLoadedPage } from "./navigation.js";

startApp();
startLoadedPage();
