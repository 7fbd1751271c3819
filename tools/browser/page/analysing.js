// Analysing a game; a position is a game of no moves. Every step is stored as it comes in, and the
// solver is told what is known, so the work only ever adds.
import { SMALL_EMPTIES } from "../wasm/remote.js";
import { endOf, keyOf, lastSquare, rules, statesOf } from "./games.js";
import { state } from "./state.js";
import { changeLarge, recall, recallLarge } from "./storage.js";

/** @import {AnalysisProgress, Game, Step} from "../wasm/outflank.js" */
/** @import {Context, Task} from "./job.js" */

// Proofs go back to these sizes unasked.
const GAME_EMPTIES = 20;
const POSITION_EMPTIES = 22;

// Seconds for the estimates.
const GAME_SECONDS = 5;
const POSITION_SECONDS = 1.5;

/** @param {Game} game */
export const analysisOf = (game) => state.analyses.get(keyOf(game));

/** @param {Game} game */
const knownSteps = (game) => analysisOf(game)?.steps ?? [];

/**
 * The size of the latest position that is not proven; Infinity if all are.
 * @param {Game} game
 */
export function nextToProve(game) {
  const proven = knownSteps(game).filter((step) => step.exact).length;
  return statesOf(game).at(-1 - proven)?.empties ?? Infinity;
}

/**
 * Both are the last steps of one game. A proof replaces an estimate, and never the reverse.
 * @type {(one: Step[], other: Step[]) => Step[]}
 */
function merged(one, other) {
  if (one.length < other.length) return merged(other, one);
  const offset = one.length - other.length;
  return one.map((step, i) => (other[i - offset]?.exact ? other[i - offset] : step));
}

/** @type {(game: Game, steps: Step[]) => void} */
function learn(game, steps) {
  const known = merged(knownSteps(game), steps);
  if (known.length) state.analyses.set(keyOf(game), rules.analyze(game, { known, empties: -1 }));
}

/**
 * Version 0.2.0 kept one analysis, elsewhere. Its estimates have no intervals, so they are redone.
 * @param {string} key
 * @returns {Promise<Step[]>}
 */
async function storedSteps(key) {
  const old = recall("analysis");
  /** @type {Step[]} */
  const proofs = old?.game === key ? old.steps.filter((/** @type {Step} */ s) => s.exact) : [];
  const migrated = proofs.map((step) => ({
    ...step,
    loss_lower: step.loss,
    loss_upper: step.loss,
  }));
  return merged((await recallLarge(key)) ?? [], migrated);
}

/**
 * The evaluator alone gives something to see, and needs only some of the weights.
 * @type {(position: string, context: Context) => Promise<void>}
 */
async function glance(position, { solver, report }) {
  report("Loading the solver…");
  const { moves } = await solver.estimate(position, { depth: 1, allMoves: true });
  const scores = moves.map(({ move, estimate }) => [move, 2 * Math.round(estimate / 2)]);
  state.glances.set(position, Object.fromEntries(scores));
}

/** @type {(game: Game, context: Context, empties: number, timeLimit?: number) => Promise<unknown>} */
function extend(game, { solver, report }, empties, timeLimit) {
  const doing = timeLimit ? "Estimating" : "Proving";
  const size = statesOf(game)[0].empties;
  const progress = (/** @type {AnalysisProgress} */ news) => {
    if (!("step" in news)) {
      const move = lastSquare(game.moves) ? `move ${size - news.empties + 1}` : "the position";
      return report(`${doing} ${move}, with ${news.empties} empty: ${Math.floor(news.seconds)} s`);
    }
    const later = knownSteps(game).slice(knownSteps(game).length - game.moves.length + news.ply);
    learn(game, [news.step, ...later]);
    const steps = knownSteps(game);
    changeLarge(keyOf(game), (stored) => merged(steps, stored ?? []));
    report(`${doing}: back to move ${news.step.number}`);
  };
  report("Loading the solver…");
  const known = knownSteps(game);
  return solver.analyze(game, { empties, timeLimit, known, allMoves: true, progress });
}

/** @type {(game: Game, context: Context) => Promise<void>} */
async function analyse(game, context) {
  const key = keyOf(game);
  const isGame = lastSquare(game.moves);
  const prove = (/** @type {number} */ empties) =>
    nextToProve(game) <= empties && extend(game, context, empties);
  learn(game, await context.wait(storedSteps(key)));
  const { position, empties, over } = endOf(game);
  if (!analysisOf(game) && !over && empties > SMALL_EMPTIES) await glance(position, context);
  await prove(SMALL_EMPTIES); // which needs only the first part of the weights
  await prove(GAME_EMPTIES);
  if (analysisOf(game)?.first !== 0)
    await extend(game, context, -1, isGame ? GAME_SECONDS : POSITION_SECONDS);
  await prove(state.proving === key ? 64 : isGame ? GAME_EMPTIES : POSITION_EMPTIES);
}

/** @type {(game: Game, delay?: number) => Task} */
export const analysisTask = (game, delay) => ({
  key: keyOf(game),
  delay,
  run: (context) => analyse(game, context),
});
