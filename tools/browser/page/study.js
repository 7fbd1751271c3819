// The Review screen: stepping through the game, and branching off it.
import { analysisOf, analysisTask, nextToProve } from "./analysing.js";
import { button, h } from "./dom.js";
import { endOf, keyOf, lastSquare, placesOf, rules, START } from "./games.js";
import { changed, jobView } from "./job.js";
import { chooserView } from "./opener.js";
import { gameView, keyButton, legendView, mistakeButtons, stepButtons } from "./review.js";
import { verdictView } from "./review.js";
import { gameLink, state } from "./state.js";
import { describe, isAnalysed, outcome } from "./words.js";

/** @import {Task} from "./job.js" */
/** @import {Review} from "./review.js" */
/** @import {GameStep} from "./words.js" */

const LONGEST_LINE_PLAYED = 8;

// Milliseconds: between the moves of a line, and before work on a board that may be passed by.
const MOVE_DELAY = 900;
const LOOK_DELAY = 150;

/** The moves that lead to the board. */
const path = () => ({
  start: state.game.start,
  moves: [...state.game.moves.slice(0, state.at), ...state.branch],
});

export const shownState = () => endOf(path());

const boardAsGame = () => ({ start: shownState().position, moves: [] });

/** @returns {GameStep[]} */
export function gameSteps() {
  const analysis = analysisOf(state.game);
  return [...placesOf(state.game).slice(0, analysis?.first), ...(analysis?.steps ?? [])];
}

/** @returns {GameStep} */
const shownStep = () =>
  state.branch.length
    ? (analysisOf(boardAsGame())?.steps[0] ?? placesOf(boardAsGame())[0])
    : gameSteps()[state.at];

/** @param {number} at */
function go(at) {
  Object.assign(state, { at: Math.max(0, Math.min(at, state.game.moves.length)), branch: [] });
  state.why = null;
}

/** @param {string} move Any square plays a forced pass. One that follows a move is played too. */
function play(move) {
  const { next } = shownState();
  if (next.pass) move = "pass";
  if (!next[move]) return;
  if (!state.branch.length && move === state.game.moves[state.at]) state.at++;
  else state.branch.push(move);
  state.why = null;
  if (shownState().next.pass) play("pass");
}

function back() {
  if (!state.branch.length) return go(state.at - 1);
  while (state.branch.pop() === "pass");
  state.why = null;
}

function forward() {
  if (state.why?.length) state.branch.push(...state.why.splice(0, 1));
  else if (state.branch.length) play(shownStep().best ?? "");
  else go(state.at + 1);
}

/** A move that loses discs and its refutation, or off the game the best line. */
function lineToPlay() {
  const { move, loss, line = [] } = shownStep();
  if (!move) return line;
  return loss ? [move, ...(gameSteps()[state.at + 1].line ?? [])] : [];
}

function toggleWhy() {
  if (state.why) return go(state.at);
  state.why = lineToPlay().slice(0, LONGEST_LINE_PLAYED);
  forward();
}

/** @returns {Task | undefined} */
export function task() {
  const board = boardAsGame();
  if (state.why?.length) return { key: `why ${state.branch}`, delay: MOVE_DELAY, run: forward };
  const isAhead = !isAnalysed(shownStep()) && state.at < state.game.moves.length;
  if (state.branch.length || (isAhead && board.start !== START))
    return analysisTask(board, LOOK_DELAY);
}

/**
 * The work in hand; or else the verdict, and the offer of more proofs.
 * @param {Review} review
 */
function barView(review) {
  if (state.why?.length) return [h("p", {}, "The best replies, move by move")];
  const [game, job] = state.branch.length
    ? [boardAsGame(), state.boardJob]
    : [state.game, state.gameJob];
  const first = analysisOf(game)?.steps[0];
  const proveMore = () => {
    state.proving = keyOf(game);
    job.restart();
  };
  const stop = () => {
    state.proving = "";
    state.gameJob.stop();
    state.boardJob.stop();
  };
  const said = lastSquare(game.moves)
    ? verdictView(review)
    : first && `${first.exact ? "Proven" : "Not proven"}: ${outcome(first)}`;
  const canProve = nextToProve(game) < Infinity && keyOf(game) !== `${START};`;
  return (
    jobView([job, state.gameJob], stop) ?? [
      h("p", {}, said),
      canProve && button("Prove more", proveMore),
    ]
  );
}

/** @type {(what: string, text: () => string) => import("./dom.js").View} */
const copyButton = (what, text) =>
  button(`Copy ${what}`, async () => {
    const copied = (state.copied = { what: "", text: text() });
    await navigator.clipboard?.writeText(copied.text).then(
      () => (copied.what = what),
      () => {},
    );
    changed();
  });

function sharingView() {
  const { game, branch, copied } = state;
  return h(
    "div",
    {},
    h(
      "div",
      { class: "row" },
      copyButton("link", () => location.href.split("#")[0] + gameLink()),
      copyButton("moves", () => rules.write(branch.length ? path() : game, "moves").trim()),
      copyButton("position", () => shownState().position),
    ),
    copied &&
      h(
        "label",
        { role: "status" },
        copied.what ? `Copied the ${copied.what}:` : "Copy this:",
        h("input", { id: "copy", readonly: true, value: copied.text }),
      ),
  );
}

export function screen() {
  const { game, at, branch, why } = state;
  const review = { steps: gameSteps(), analysis: analysisOf(game), from: 0, at, go };
  const { moves } = path();
  const { position, next } = shownState();
  const step = shownStep();
  const scored = isAnalysed(step) ? step : analysisOf(boardAsGame())?.steps[0];
  const scores = scored?.scores ?? state.glances.get(position);
  const said = describe(step, moves.at(-1) === "pass");
  return {
    bar: barView(review),
    board: {
      ...step,
      scores,
      exact: scored?.exact,
      legal: Object.keys(next),
      last: lastSquare(moves),
      onSquare: play,
    },
    controls: [
      ...stepButtons(review, back, forward),
      ...(branch.length
        ? [keyButton("Back to the game", "Escape", () => go(at), { class: "main wide" }), null]
        : mistakeButtons(review)),
      keyButton(step.move || why ? "Why?" : "Best line", "W", toggleWhy, {
        disabled: !why && !lineToPlay().length,
        "aria-pressed": String(Boolean(why)),
      }),
    ],
    status: branch.length ? `After ${branch.join(" ")}: ${said}` : said,
    side: [
      chooserView(),
      lastSquare(game.moves) && gameView(review),
      sharingView(),
      legendView("Esc back to the game. Tab reaches the squares"),
    ],
  };
}
