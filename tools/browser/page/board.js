// The board: a grid of buttons, which the arrow keys move between.
import { classes, h } from "./dom.js";
import { COLOURS, discCounts, marked, opposite, signed } from "./words.js";

/**
 * @typedef {object} Board
 * @property {string} board 64 squares of X, O and -
 * @property {string} side to move
 * @property {(name: string) => void} onSquare
 * @property {string[]} [legal]
 * @property {Record<string, number>} [scores]
 * @property {boolean} [exact] or else the scores are estimates
 * @property {string | null} [move] played from here, in the game
 * @property {string | null} [last] the move that led here
 * @property {string[]} [numbered] a line to show on the empty squares
 */

const EIGHT = [0, 1, 2, 3, 4, 5, 6, 7];

/** @param {string} name */
export const squareOf = (name) => 8 * (Number(name[1]) - 1) + "abcdefgh".indexOf(name[0]);

/** @type {(view: Board, name: string, isFirst: boolean) => import("./dom.js").View} */
function squareView(view, name, isFirst) {
  const { scores = {}, numbered = [] } = view;
  const disc = view.board[squareOf(name)];
  const score = name in scores ? marked(view, signed(scores[name])) : "";
  const turn = numbered.filter((move) => move !== "pass").indexOf(name) + 1;
  const side = turn ? (numbered.indexOf(name) % 2 ? opposite(view.side) : view.side) : disc;
  const piece = turn ? "planned" : "disc";
  const marks = {
    legal: Boolean(score || view.legal?.includes(name)),
    estimated: score && !view.exact,
    best: scores[name] === Math.max(...Object.values(scores)),
    played: name === view.move,
    last: name === view.last,
  };
  const label = [name, COLOURS[disc] ?? "empty", classes(marks), score, turn && `reply ${turn}`];
  return h(
    "button",
    {
      id: name,
      class: classes({ square: true, ...marks }),
      tabindex: isFirst ? 0 : -1,
      "aria-label": label.filter(Boolean).join(", "),
      onclick: () => view.onSquare(name),
    },
    h(
      "span",
      { class: side === "-" ? marks.legal && !score && "dot" : `${piece} ${side}` },
      turn || score,
    ),
  );
}

/** @param {KeyboardEvent} event */
function moveFocus(event) {
  const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 }[event.key];
  if (!step) return;
  event.preventDefault();
  event.stopPropagation();
  const squares = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(".square")]);
  const from = /** @type {HTMLElement} */ (event.target);
  const to = squares[squares.indexOf(from) + step] ?? from;
  from.tabIndex = -1;
  to.tabIndex = 0;
  to.focus();
}

/** @param {string} board */
export const countsView = (board) =>
  h(
    "span",
    { id: "counts", role: "img", "aria-label": discCounts(board) },
    ["X", "O"].map((side) => h("span", { class: side }, board.split(side).length - 1)),
  );

/** @type {(view: Board, flipped: boolean) => import("./dom.js").View} */
export function boardView(view, flipped) {
  const order = flipped ? EIGHT.toReversed() : EIGHT;
  const letters = order.map((column) => "abcdefgh"[column]);
  const label = (/** @type {string | number} */ text) =>
    h("span", { class: "label", "aria-hidden": "true" }, text);
  const rows = order.map((row, y) =>
    h(
      "div",
      { role: "row" },
      label(row + 1),
      letters.map((letter, x) =>
        h("span", { role: "gridcell" }, squareView(view, letter + (row + 1), x + y === 0)),
      ),
    ),
  );
  return h(
    "div",
    {
      id: "board",
      role: "grid",
      "aria-label": "Board",
      onkeydown: moveFocus,
      // A click takes no focus, so that the arrow keys still step through the game.
      onmousedown: (/** @type {Event} */ event) => event.preventDefault(),
    },
    h("div", {}, ["", ...letters].map(label)),
    rows,
  );
}
