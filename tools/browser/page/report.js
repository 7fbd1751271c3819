// The page of `analyze --html`, which holds its games' analyses and no solver.
import { Board } from "./board.js";
import { add, byId, listenForKeys, say } from "./dom.js";
import { boardView, describe, drawGraph, drawMoves, listenForSteps, markStep } from "./review.js";
import { nextMistake, summary, titleOf } from "./review.js";

/** @type {(import("./review.js").Review & {first: number})[]} */
const games = JSON.parse(byId("data").textContent ?? "").games;
const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
const board = new Board(byId("board"), (name) => name === game.steps[at].move && showStep(at + 1));

let game = games[0];
let at = 0;
let why = false;

/** @type {(index: number, withWhy?: boolean) => void} */
function showStep(index, withWhy = false) {
  at = Math.max(0, Math.min(index, game.steps.length - 1));
  why = withWhy;
  board.draw(boardView(game.steps, at, why));
  byId("why").setAttribute("aria-pressed", String(why));
  byId("why").toggleAttribute("disabled", !game.steps[at].loss);
  say("status", describe(game.steps[at], game.steps[at + 1]));
  markStep(at);
}

/** @param {number} index */
function showGame(index) {
  if (!games[index]) return;
  game = games[index];
  chooser.selectedIndex = index;
  say("title", (document.title = titleOf(game)));
  say("details", [game.event, game.date].filter(Boolean).join(", "));
  say("summary", summary(game));
  drawGraph(game.steps, game.first);
  drawMoves(game.steps, game.first);
  showStep(game.first);
}

/** @type {Record<string, () => void>} */
const ACTIONS = {
  ArrowLeft: () => showStep(at - 1),
  ArrowRight: () => showStep(at + 1),
  ArrowUp: () => showStep(nextMistake(game.steps, at, -1)),
  ArrowDown: () => showStep(nextMistake(game.steps, at, 1)),
  Home: () => showStep(at > game.first ? game.first : 0),
  End: () => showStep(game.steps.length),
  p: () => showGame(games.indexOf(game) - 1),
  n: () => showGame(games.indexOf(game) + 1),
  w: () => showStep(at, !why && Boolean(game.steps[at].loss)),
  f() {
    board.flipped = !board.flipped;
    showStep(at, why);
  },
};

listenForKeys((key) => ACTIONS[key]);
listenForSteps(showStep);
for (const listed of games) add(chooser, "option", {}, `${listed.index}. ${titleOf(listed)}`);
chooser.hidden = games.length < 2;
chooser.addEventListener("change", () => showGame(chooser.selectedIndex));
showGame(0);
