// All that the screen is drawn from. A handler changes this and nothing else; app.js then draws it,
// saves it, and starts the work that it calls for.
import { checked, START } from "./games.js";
import { Job } from "./job.js";
import { linkText, parseLink } from "./link.js";
import { recall, recallLarge } from "./storage.js";

/** @import {Analysis} from "../wasm/outflank.js" */
/** @import {NamedGame} from "./games.js" */
/** @import {Link} from "./link.js" */
/**
 * @typedef {{position: string, score: number, title: string}} Exercise
 * @typedef {{exercises: Exercise[], index: number, moves: string[], slip: string}} Attempt
 *   `slip` tells of the first move that gave something away.
 */

/** What belongs to the game under review, and goes when another is opened. */
const unopened = () => ({
  error: "",
  /** @type {string[] | null} The moves that Why? has still to play. */ why: null,
  /** The key of the game or position that Prove more is for. */ proving: "",
  /** @type {{what: string, text: string} | null} */ copied: null,
});

export const state = {
  ...parseLink("#mode=open"),
  ...unopened(),

  /** @type {Map<string, Analysis>} Of games and of positions, by key. */ analyses: new Map(),
  /** @type {Map<string, Record<string, number>>} Rough scores, by position. */ glances: new Map(),
  gameJob: new Job(),
  boardJob: new Job(),

  /** @type {string} */ text: recall("text") ?? "",
  /** @type {NamedGame[]} */ records: (await recallLarge("records")) ?? recall("records") ?? [],
  search: "",

  /** @type {string} */ setUp: recall("set-up") ?? START,
  brush: "X",

  /** @type {Attempt} */
  attempt: recall("attempt") ?? { exercises: [], index: 0, moves: [], slip: "" },
  /** @type {string[]} */ solved: recall("solved") ?? [],
};

/** @param {Link} link */
function show(link) {
  Object.assign(state, link, unopened());
  state.gameJob.restart();
}

/** @param {string} text If it is damaged, the screen says so and is otherwise unchanged. */
export function followLink(text) {
  try {
    show(parseLink(text));
  } catch (error) {
    state.error = `This link is damaged: ${/** @type {Error} */ (error).message}`;
  }
}

/** The link to the game and the move, whatever screen is shown. */
export const gameLink = () => linkText({ ...state, mode: "study", back: "" });

/** @type {(game: NamedGame, at?: number, back?: string) => void} */
export function review(unchecked, at = Infinity, back = "") {
  const game = checked(unchecked);
  const { flipped } = state;
  show({ game, at: Math.min(at, game.moves.length), branch: [], flipped, mode: "study", back });
}

/**
 * Reviews a try or a position, with a way back to the game that was there.
 * @type {(game: NamedGame, at?: number) => void}
 */
export const reviewAside = (game, at) =>
  review(game, at, state.back || (state.game.moves.length ? gameLink() : ""));
