// What outlasts a reload. The address holds all that a link needs; the rest stays in this browser.

/** @import {Game} from "../wasm/outflank.js" */
/** @import {Names} from "./review.js" */
/** @typedef {{game: Game & Names, at: number, branch: string[], flipped: boolean}} Link */

const PREFIX = "outflank.1."; // with the version of what is stored
const NAMES = /** @type {const} */ (["name", "black_name", "white_name", "event", "date"]);

export const START = "---------------------------OX------XO--------------------------- X";

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null; // storage is turned off
  }
}

/** @type {(key: string, value: unknown) => void} */
export function remember(key, value) {
  try {
    localStorage.removeItem(PREFIX + key);
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // It is full or turned off, and the address still has the game.
  }
}

/** @param {Link} link */
export function saveLink({ game, at, branch, flipped }) {
  const fields = [
    ["start", game.start === START ? "" : game.start],
    ["moves", game.moves.join("")],
    ["at", String(at)],
    ["branch", branch.join("")],
    ["flipped", flipped ? "1" : ""],
    ...NAMES.map((name) => [name, game[name] ?? ""]),
  ];
  const hash = `#${new URLSearchParams(fields.filter(([, value]) => value))}`;
  if (hash === location.hash) return;
  history.replaceState(null, "", hash);
  remember("link", hash);
}

/**
 * The address, or else the last one. The rules have not checked it.
 * @returns {Link | null}
 */
export function loadLink() {
  const fields = new URLSearchParams((location.hash || recall("link") || "").slice(1));
  if (!fields.has("moves") && !fields.has("at") && !fields.has("start")) return null;
  const moves = (/** @type {string} */ name) => [...(fields.get(name)?.match(/pass|..?/g) ?? [])];
  const names = Object.fromEntries(NAMES.map((name) => [name, fields.get(name) ?? ""]));
  return {
    game: { ...names, start: fields.get("start") ?? START, moves: moves("moves") },
    at: Math.trunc(Number(fields.get("at"))) || 0,
    branch: moves("branch"),
    flipped: fields.has("flipped"),
  };
}
