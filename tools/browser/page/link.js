// The address after its #, which says what is on the screen. Links that people have shared must
// keep their meaning.
import { checked, endOf, START } from "./games.js";

/**
 * @typedef {"open" | "study" | "setup" | "practice"} Mode
 * @typedef {object} Link
 * @property {import("./games.js").NamedGame} game
 * @property {number} at the ply of the game that the board is at, or has branched from
 * @property {string[]} branch
 * @property {boolean} flipped
 * @property {Mode} mode
 * @property {string} back the link to the game that was left to look at a try or a position
 */

const NAMES = /** @type {const} */ (["name", "black_name", "white_name", "event", "date"]);
const OTHER_MODES = /** @type {const} */ (["open", "setup", "practice"]);

/** @param {Link} link */
export function linkText({ game, at, branch, flipped, mode, back }) {
  const fields = [
    ["start", game.start === START ? "" : game.start],
    ["moves", game.moves.join("")],
    ["at", String(at)],
    ["branch", branch.join("")],
    ["flipped", flipped ? "1" : ""],
    ...NAMES.map((name) => [name, game[name] ?? ""]),
    ["mode", mode === "study" ? "" : mode],
    ["back", back],
  ];
  return `#${new URLSearchParams(fields.filter(([, value]) => value))}`;
}

/**
 * The part of a text that is a link to this page, if the text is one.
 * @param {string} text
 */
export const findLink = (text) => text.match(/^\s*\S*?(#(\S*&)?(moves|start|at)=\S*)\s*$/)?.[1];

/**
 * It throws if the game is illegal.
 * @param {string} text
 * @returns {Link}
 */
export function parseLink(text) {
  const fields = new URLSearchParams(text.slice(1));
  const moves = (/** @type {string} */ name) => [...(fields.get(name)?.match(/pass|..?/g) ?? [])];
  const names = Object.fromEntries(NAMES.map((name) => [name, fields.get(name) ?? ""]));
  const game = checked({ ...names, start: fields.get("start") ?? START, moves: moves("moves") });
  const at = Math.max(0, Math.min(Math.trunc(Number(fields.get("at"))) || 0, game.moves.length));
  const played = game.moves.slice(0, at);
  for (const move of moves("branch"))
    if (Object.hasOwn(endOf({ ...game, moves: played }).next, move)) played.push(move);
  return {
    game,
    at,
    branch: played.slice(at),
    flipped: fields.has("flipped"),
    mode: OTHER_MODES.find((mode) => mode === fields.get("mode")) ?? "study",
    back: fields.get("back") ?? "",
  };
}
