// The review page: one board, which three modes take turns on.
import { Outflank } from "../wasm/outflank.js";
import { download } from "../wasm/remote.js";
import { Board } from "./board.js";
import { byId, listenForKeys, say } from "./dom.js";
import { listenForGames } from "./opener.js";
import { Practising } from "./practising.js";
import { listenForSteps } from "./review.js";
import { SettingUp } from "./setting_up.js";
import { loadLink, recall, remember } from "./storage.js";
import { reportFailure, Studying } from "./studying.js";

/** @import {Link} from "./storage.js" */
/** @typedef {keyof typeof modes} Mode */

const rules = await download(0)
  .then(Outflank.start)
  .catch((error) => {
    reportFailure(error);
    throw error;
  });
const board = new Board(byId("board"), (name) => modes[mode].click(name));
const study = new Studying(rules, board);
const modes = {
  study,
  setup: new SettingUp(board),
  practice: new Practising(rules, board, () => study.steps),
};

/** @type {Mode} */
let mode = "study";

/** @param {Mode} next */
function enter(next) {
  modes[mode].leave();
  document.body.dataset.mode = mode = next;
  remember("mode", mode);
  for (const name in modes) byId(`to-${name}`).setAttribute("aria-pressed", String(name === mode));
  if (mode !== "study") byId("opener").removeAttribute("open");
  modes[mode].enter();
}

/** @param {Link} link */
function open(link) {
  board.flipped = link.flipped;
  study.open(link);
  byId("opener").removeAttribute("open");
}

/** @param {Link["game"]} game It is shown where it stops. */
function review(game, at = game.moves.length) {
  open({ game, at, branch: [], flipped: board.flipped });
  enter("study");
}

function openAddress() {
  const link = loadLink();
  try {
    if (link) open(link);
  } catch (error) {
    say("error", `This link is damaged: ${error instanceof Error ? error.message : error}`);
  }
  if (study.steps.length) return;
  open(study.link);
  byId("opener").setAttribute("open", "");
}

/** @type {(what: string, text: string) => void} */
function copy(what, text) {
  const field = /** @type {HTMLInputElement} */ (byId("copy"));
  field.value = text;
  field.hidden = false;
  Promise.resolve()
    .then(() => navigator.clipboard.writeText(text))
    .then(
      () => say("copied", `The ${what} copied.`),
      () => field.select(), // for the reader to copy, where a page may not
    );
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
  "to-study": () => enter("study"),
  "to-practice": () => enter("practice"),
  "to-setup"() {
    if (mode !== "setup") modes.setup.set(modes[mode].state().position);
    enter("setup");
  },
  "set-up": () => review({ start: modes.setup.position, moves: [] }),
  attempt: () => review(modes.practice.shownGame(), 0),
  position: () => copy("position is", study.state().position),
  moves: () => copy("moves are", rules.write(study.shownGame(), "moves").trim()),
  link: () => copy("link is", location.href),
  f() {
    board.flipped = !board.flipped;
    modes[mode].draw();
  },
};

listenForKeys((key) => modes[mode].actions[key] ?? ACTIONS[key]);
listenForSteps((at) => study.go(at));
listenForGames(rules, review);
addEventListener("hashchange", () => {
  openAddress();
  enter("study");
});
const isReturning = !location.hash || location.hash === recall("link");
openAddress();
enter((isReturning && recall("mode")) || "study");
