// The rules, on the page's own copy of the library. It has no weights, and never searches.
import { Outflank } from "../wasm/outflank.js";
import { download } from "../wasm/remote.js";

/** @import {Game, Place, State} from "../wasm/outflank.js" */
/** @typedef {Game & import("./words.js").Names} NamedGame */

export const START = "---------------------------OX------XO--------------------------- X";

export const rules = await download(0).then(Outflank.start);

/** @type {Map<string, State>} */
const states = new Map();

/** @param {string} position */
export function stateOf(position) {
  const state = states.get(position) ?? rules.state(position);
  states.set(position, state);
  return state;
}

/**
 * Before each move, and after the last.
 * @param {Game} game
 */
export function statesOf({ start, moves }) {
  let state = stateOf(start);
  return [state, ...moves.map((move) => (state = stateOf(state.next[move])))];
}

/** @param {Game} game */
export const endOf = (game) => statesOf(game)[game.moves.length];

/** @type {(game: Game) => Place[]} */
export const placesOf = (game) =>
  statesOf(game).map(({ position, empties, over }, ply) => ({
    board: position.slice(0, 64),
    side: position[65],
    number: stateOf(game.start).empties - empties + 1,
    move: game.moves[ply] ?? null,
    over,
  }));

/** @param {Game} game */
export const keyOf = ({ start, moves }) => `${start};${moves.join("")}`;

/** @param {string[]} moves */
export const lastSquare = (moves) => moves.findLast((move) => move !== "pass");

/**
 * The game with all its forced passes, also at the end. It throws if a move is illegal.
 * @param {NamedGame} game
 * @returns {NamedGame}
 */
export function checked(game) {
  const [record] = rules.read(rules.write(game, "ggf"));
  if ("error" in record) throw new Error(record.error);
  const moves = endOf(record).next.pass ? [...record.moves, "pass"] : record.moves;
  return { ...game, start: record.start, moves };
}
