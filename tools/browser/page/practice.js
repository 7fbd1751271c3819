// The Practise screen: playing positions out against perfect defence, with the scores hidden.
import { button, h } from "./dom.js";
import { endOf, lastSquare } from "./games.js";
import { jobView } from "./job.js";
import { keyButton } from "./review.js";
import { reviewAside, state } from "./state.js";
import { recall, remember } from "./storage.js";
import { gameSteps } from "./study.js";
import { COLOURS, isAnalysed, isMistake, opposite, signed } from "./words.js";

/** @import {Context, Task} from "./job.js" */
/** @import {Exercise} from "./state.js" */

// Milliseconds, so that the player sees each move and reads of a pass.
const REPLY_DELAY = 350;
const PASS_DELAY = 1200;

const exercise = () => state.attempt.exercises[state.attempt.index];

const attemptAsGame = (plies = Infinity) => ({
  start: exercise().position,
  moves: state.attempt.moves.slice(0, plies),
  name: exercise().title,
});

const isPlayersTurn = () => state.attempt.moves.length % 2 === 0;

const finalScore = () => endOf(attemptAsGame()).final_score * (isPlayersTurn() ? 1 : -1);

/** @type {(index: number, exercises?: Exercise[]) => void} */
function begin(index, exercises = state.attempt.exercises) {
  state.attempt = { exercises, index, moves: [], slip: "" };
}

/** @type {(side: string) => Exercise[]} */
const mistakesOf = (side) =>
  gameSteps()
    .filter(isAnalysed)
    .filter((step) => step.exact && step.side === side && isMistake(step))
    .map(({ board, value, number }) => ({
      position: `${board} ${side}`,
      score: value,
      title: `${COLOURS[side]}'s move ${number}`,
    }));

/** @param {Context} context */
async function loadPuzzles({ report, wait }) {
  report("Loading the puzzles…");
  const response = await wait(fetch(new URL("puzzles.jsonl", import.meta.url)));
  if (!response.ok) throw new Error(`cannot fetch the puzzles (${response.status})`);
  const lines = (await wait(response.text())).trim().split("\n");
  const puzzles = lines.map((line, i) => {
    const { board, side, score, empties, difficulty } = JSON.parse(line);
    const title = `Puzzle ${i + 1}: ${empties} empty, level ${difficulty}`;
    return { position: `${board} ${side}`, score, title };
  });
  begin(
    Math.max(
      0,
      puzzles.findIndex(({ position }) => !state.solved.includes(position)),
    ),
    puzzles,
  );
}

/** @param {Context} context */
async function reply({ solver, report }) {
  const { attempt } = state;
  const solve = (/** @type {number} */ plies) =>
    solver.solve(endOf(attemptAsGame(plies)).position, { keepTable: true });
  report("Your opponent is thinking…");
  const { lower, move } = await solve(Infinity);
  if (!attempt.slip && -lower !== exercise().score)
    attempt.slip = `Your first slip was ${attempt.moves.at(-1)}; ${(await solve(-1)).move} was better.`;
  if (move) attempt.moves.push(move);
  if (endOf(attemptAsGame()).over && finalScore() === exercise().score) {
    // Another tab may have solved more.
    state.solved = [
      ...new Set([...(recall("solved") ?? []), ...state.solved, exercise().position]),
    ];
    remember("solved", state.solved);
  }
}

/** Whether the attempt is over, and has its slip or its tick. */
const isJudged = () =>
  endOf(attemptAsGame()).over &&
  (finalScore() === exercise().score
    ? state.solved.includes(exercise().position)
    : state.attempt.slip);

/** @returns {Task | undefined} */
export function task() {
  if (!exercise()) return { key: "puzzles", run: loadPuzzles };
  const { moves } = state.attempt;
  const key = `practice ${exercise().position} ${moves}`;
  if (isJudged()) return;
  if (!isPlayersTurn()) return { key, delay: REPLY_DELAY, run: reply };
  if (endOf(attemptAsGame()).next.pass)
    return { key, delay: PASS_DELAY, run: () => moves.push("pass") };
}

/** The plies since the player last chose a move. */
function recentPlies() {
  const { moves } = state.attempt;
  const opponent = COLOURS[opposite(exercise().position[65])];
  const said = moves.map((move, ply) => {
    const mover = ply % 2 ? opponent : "You";
    return move === "pass" ? `${mover} had to pass.` : `${mover} played ${move}.`;
  });
  return said.slice(
    Math.max(
      0,
      moves.findLastIndex((move, ply) => ply % 2 === 0 && move !== "pass"),
    ),
  );
}

function prompt() {
  const { position, score } = exercise();
  const { next, over } = endOf(attemptAsGame());
  if (over && finalScore() === score) return `Perfect: ${signed(score)} is the best there is.`;
  if (over) return `You scored ${signed(finalScore())}, where ${signed(score)} was possible.`;
  if (!isPlayersTurn()) return "Your opponent is thinking…";
  return next.pass
    ? "You have no move, and must pass."
    : `You are ${COLOURS[position[65]]}: find the best move.`;
}

function choicesView() {
  const { exercises, index } = state.attempt;
  const options = exercises.map(({ position, title }, i) =>
    h("option", { value: String(i) }, title, state.solved.includes(position) && " ✓"),
  );
  const onchange = (/** @type {any} */ event) => begin(event.target.selectedIndex);
  const ownMistakes = ["X", "O"].map((side) =>
    button(`${COLOURS[side]}'s mistakes`, () => begin(0, mistakesOf(side)), {
      disabled: !mistakesOf(side).length,
    }),
  );
  return [
    h("h2", {}, "Play to the end against perfect defence"),
    h(
      "select",
      { id: "exercises", "aria-label": "Exercise", value: String(index), onchange },
      options,
    ),
    h(
      "div",
      { class: "row" },
      button("Graded puzzles", () => begin(0, [])),
      ownMistakes,
    ),
    h("p", { class: "help" }, "The mistakes are the proven ones in the game under review."),
  ];
}

export function screen() {
  const { exercises, index, moves, slip } = state.attempt;
  if (!exercise()) return { bar: jobView([state.boardJob]) ?? [], side: choicesView() };
  const { position, next, over } = endOf(attemptAsGame());
  const [board, side] = position.split(" ");
  const legal = isPlayersTurn() ? Object.keys(next) : [];
  const onSquare = (/** @type {string} */ move) => legal.includes(move) && moves.push(move);
  return {
    bar: jobView([state.boardJob]) ?? [h("p", {}, prompt())],
    board: { board, side, legal, last: lastSquare(moves), onSquare },
    controls: [
      keyButton("Try again", "R", () => begin(index)),
      keyButton("Next", "N", () => begin((index + 1) % exercises.length), { class: "main" }),
      button("Review my try", () => reviewAside(attemptAsGame(), 0)),
    ],
    status: [...recentPlies(), over ? slip : ""].join(" "),
    side: choicesView(),
  };
}
