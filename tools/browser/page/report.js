// The page of `analyze --html`, which holds its games' analyses and no solver.
import { boardView, countsView } from "./board.js";
import { draw, h, listen } from "./dom.js";
import { gameView, keyButton, legendView, mistakeButtons, revealCurrentMove } from "./review.js";
import { stepButtons, verdictView } from "./review.js";
import { describe, detailsOf, titleOf } from "./words.js";

/** @import {Analysis, Place} from "../wasm/outflank.js" */
/** @import {GameStep, Names} from "./words.js" */

const LONGEST_LINE_SHOWN = 8;

/** @type {(Names & {opening: Place[], analysis: Analysis})[]} */
const games = JSON.parse(document.getElementById("data")?.textContent ?? "");
const shown = { game: 0, at: games[0].analysis.first, why: false, flipped: false };

/** @param {number} game */
const showGame = (game) =>
  Object.assign(shown, { game, at: games[game].analysis.first, why: false });

function chooserView() {
  const onchange = (/** @type {any} */ event) => showGame(event.target.selectedIndex);
  const options = games.map((game, i) =>
    h("option", { value: String(i) }, `${game.index}. ${titleOf(game)}`),
  );
  /** @type {(label: string, key: string, game: number) => import("./dom.js").View} */
  const neighbour = (label, key, game) =>
    keyButton(label, key, () => showGame(game), { disabled: !games[game] });
  return h(
    "nav",
    { class: "chooser", "aria-label": "Games" },
    neighbour("Previous", "P", shown.game - 1),
    h(
      "select",
      { id: "games", "aria-label": "Game", value: String(shown.game), onchange },
      options,
    ),
    neighbour("Next", "N", shown.game + 1),
  );
}

/** @param {import("./review.js").Review} review */
function boardColumn(review) {
  const { steps, at, go } = review;
  const { why, flipped } = shown;
  const [before, step, after] = [steps[at - 1], steps[at], steps[at + 1]];
  const numbered = after?.line?.slice(0, LONGEST_LINE_SHOWN);
  const position = why
    ? { board: after.board, side: after.side, last: step.move, numbered }
    : { ...step, last: steps.slice(0, at).findLast(({ move }) => move !== "pass")?.move };
  return h(
    "section",
    {},
    h("div", { id: "bar" }, h("p", {}, verdictView(review))),
    boardView({ ...position, onSquare: (name) => name === step.move && go(at + 1) }, flipped),
    h(
      "nav",
      { class: "controls", "aria-label": "Moves" },
      stepButtons(
        review,
        () => go(at - 1),
        () => go(at + 1),
      ),
      mistakeButtons(review),
      keyButton("Why?", "W", () => (shown.why = !why), {
        disabled: !step.loss,
        "aria-pressed": String(why),
      }),
      keyButton("Flip", "F", () => (shown.flipped = !flipped)),
    ),
    h(
      "p",
      { id: "status", "aria-live": "polite" },
      why
        ? `Best play after ${step.move} is numbered on the board.`
        : describe(step, before?.move === "pass"),
    ),
  );
}

function drawReport() {
  const game = games[shown.game];
  /** @type {GameStep[]} */
  const steps = [...game.opening, ...game.analysis.steps];
  const go = (/** @type {number} */ at) => steps[at] && Object.assign(shown, { at, why: false });
  const review = { steps, analysis: game.analysis, from: game.analysis.first, at: shown.at, go };
  document.title = titleOf(game);
  draw(/** @type {Element} */ (document.getElementById("page")), [
    h(
      "header",
      {},
      h(
        "div",
        { class: "heading" },
        h("h1", {}, titleOf(game)),
        h("p", { id: "details" }, detailsOf(game)),
        countsView(steps[shown.at + Number(shown.why)].board),
      ),
      games.length > 1 && chooserView(),
    ),
    h(
      "main",
      {},
      boardColumn(review),
      h("section", {}, gameView(review), legendView("P and N game")),
    ),
  ]);
  revealCurrentMove();
}

listen(drawReport);
drawReport();
