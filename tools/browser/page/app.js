// The review page. After every change to the state, `update` starts the work that it calls for,
// draws it and saves it.
import { analysisTask } from "./analysing.js";
import { boardView, countsView } from "./board.js";
import { button, draw, h, listen } from "./dom.js";
import { keyOf, START } from "./games.js";
import { findLink, linkText } from "./link.js";
import * as open from "./opener.js";
import * as practice from "./practice.js";
import { keyButton, revealCurrentMove } from "./review.js";
import * as setup from "./setup.js";
import { followLink, state } from "./state.js";
import { recall, remember } from "./storage.js";
import * as study from "./study.js";
import { detailsOf, titleOf } from "./words.js";

/** @import {Board} from "./board.js" */
/** @import {View} from "./dom.js" */
/**
 * @typedef {{bar?: View[], board?: Board, controls?: View[], status?: string, side: View[]}} Screen
 * @typedef {{label: string, screen(): Screen, task?(): import("./job.js").Task | undefined}} Tab
 */

/** @type {Record<import("./link.js").Mode, Tab>} */
const TABS = {
  open: { label: "Open", ...open },
  study: { label: "Review", ...study },
  setup: { label: "Set up", ...setup },
  practice: { label: "Practise", ...practice },
};

// Milliseconds. Safari throws if the address changes 100 times in 30 seconds.
const ADDRESS_DELAY = 350;

/** @param {Board} [board] */
function headerView(board) {
  const { game, mode, back } = state;
  const names = mode === "study" ? game : {};
  const tabs = Object.entries(TABS).map(([name, { label }]) =>
    button(label, () => Object.assign(state, { mode: name, why: null, error: "" }), {
      "aria-pressed": String(name === mode),
    }),
  );
  return h(
    "header",
    {},
    h(
      "div",
      { class: "heading" },
      h("h1", {}, titleOf(names) || "Outflank"),
      h("p", { id: "details" }, detailsOf(names)),
      board && countsView(board.board),
    ),
    back && mode === "study" && button("Return to your game", () => followLink(back)),
    h("nav", { class: "tabs", "aria-label": "Screens" }, tabs),
  );
}

function pageView() {
  const { bar = [], board, controls = [], status, side } = TABS[state.mode].screen();
  const flip = keyButton("Flip", "F", () => (state.flipped = !state.flipped));
  const boardColumn = h(
    "section",
    {},
    h("div", { id: "bar" }, bar),
    board && boardView(board, state.flipped),
    board && h("nav", { class: "controls", "aria-label": "Board" }, controls, flip),
    h("p", { id: "status", "aria-live": "polite" }, status),
  );
  return [
    headerView(board),
    h("p", { id: "error", role: "alert" }, state.error),
    h("main", { class: state.mode }, state.mode !== "open" && boardColumn, h("section", {}, side)),
  ];
}

/** @type {Record<string, string>} */
const saved = {};
let addressTimer = 0;

/** Only what this tab has changed is written, so that an idle tab undoes nothing. */
function save() {
  const { text, setUp, attempt } = state;
  for (const [key, value] of Object.entries({
    link: linkText(state),
    text,
    "set-up": setUp,
    attempt,
  })) {
    const json = JSON.stringify(value);
    if (json !== saved[key]) remember(key, value);
    saved[key] = json;
  }
  if (addressTimer || location.hash === linkText(state)) return;
  history.replaceState(null, "", linkText(state));
  addressTimer = setTimeout(() => {
    addressTimer = 0;
    save();
  }, ADDRESS_DELAY);
}

function update() {
  state.gameJob.want(keyOf(state.game) === `${START};` ? undefined : analysisTask(state.game));
  state.boardJob.want(TABS[state.mode].task?.());
  draw(/** @type {Element} */ (document.getElementById("page")), pageView());
  revealCurrentMove();
  save();
}

/** @param {DataTransfer | null} given By a drop, or by a paste outside the fields. */
function receive(given) {
  if (given?.files.length) return open.openFiles([...given.files]);
  open.openText((state.text = given?.getData("text") ?? ""));
  update();
}

/** @param {string} address */
function visit(address) {
  const link = findLink(address);
  if (link) followLink(link);
  else if (new URL(address).hash) state.error = "This link is damaged: it has no game.";
  update();
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  event.preventDefault();
  receive(event.dataTransfer);
});
addEventListener("paste", (event) => {
  if (!document.activeElement?.matches("textarea, input")) receive(event.clipboardData);
});
addEventListener("hashchange", (event) => visit(event.newURL));
listen(update);

// The last game stays on the screen if the address has none, or a damaged one.
if (recall("link")) followLink(recall("link"));
visit(location.href);
