// The entry point of tour.js, which gives the tour the theme that was chosen in the playground.

import { restoreTheme } from "./theme";

restoreTheme();
