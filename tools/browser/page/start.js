// Loads the page. Nothing works without the solver's code, so a failure here takes the whole screen.
import { button, draw, h } from "./dom.js";

import("./app.js").catch((error) =>
  draw(/** @type {Element} */ (document.getElementById("page")), [
    h("p", { id: "error", role: "alert" }, `Outflank could not start: ${error.message}`),
    button("Retry", () => location.reload()),
  ]),
);
