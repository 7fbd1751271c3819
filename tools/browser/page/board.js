// The board: a grid of buttons, which the arrow keys move between.
import { add } from "./dom.js";

/**
 * @typedef {object} BoardView
 * @property {string} board 64 squares of X, O and -
 * @property {string} side to move
 * @property {string[]} [legal]
 * @property {Record<string, number>} [scores]
 * @property {boolean} [exact] or else the scores are estimates
 * @property {string} [played] from here, in the game
 * @property {string} [last] the move that led here
 * @property {string[]} [line] to be numbered on the board
 */

/** @type {Record<string, string>} */
export const COLOURS = { X: "Black", O: "White" };

const LONGEST_LINE_SHOWN = 8;

/** @param {number} score */
export const signed = (score) => (score > 0 ? `+${score}` : `${score}`);

/** @param {string} side */
export const opposite = (side) => (side === "X" ? "O" : "X");

/** @param {number} square */
const nameOf = (square) => "abcdefgh"[square % 8] + (1 + Math.floor(square / 8));

/** @param {string} name */
export const squareOf = (name) => 8 * (Number(name[1]) - 1) + "abcdefgh".indexOf(name[0]);

/** @param {BoardView} view */
function numberedMoves({ line = [], side }) {
  return line
    .map((move, ply) => ({ move, side: ply % 2 ? opposite(side) : side }))
    .filter(({ move }) => move !== "pass")
    .slice(0, LONGEST_LINE_SHOWN);
}

/**
 * @param {HTMLElement} button
 * @param {BoardView} view
 * @param {string} name
 */
function drawSquare(button, view, name) {
  const disc = view.board[squareOf(name)];
  const score = view.scores?.[name];
  const line = numberedMoves(view);
  const place = line.findIndex(({ move }) => move === name);
  const isBest = score !== undefined && score === Math.max(...Object.values(view.scores ?? {}));
  const isLegal = score !== undefined || Boolean(view.legal?.includes(name));
  const words = [name, COLOURS[disc] ?? (isLegal ? "legal move" : "empty")];
  button.id = name;
  button.className = "square";
  button.replaceChildren();
  if (disc !== "-") {
    add(button, "span", { class: `disc ${disc}${name === view.last ? " last" : ""}` });
  } else if (place >= 0) {
    add(button, "span", { class: `planned ${line[place].side}` }, place + 1);
    words.push(`move ${place + 1} of the line, by ${COLOURS[line[place].side]}`);
  } else if (score !== undefined) {
    button.textContent = (view.exact ? "" : "~") + signed(score);
    button.classList.toggle("estimated", !view.exact);
    button.classList.toggle("best", isBest);
    words.push(`${view.exact ? "proven" : "estimated"} ${signed(score)}`, isBest ? "best" : "");
  }
  button.classList.toggle("legal", isLegal);
  button.classList.toggle("played", name === view.played);
  words.push(
    name === view.played ? "played in the game" : "",
    name === view.last ? "last move" : "",
  );
  button.setAttribute("aria-label", words.filter(Boolean).join(", "));
}

export class Board {
  flipped = false;
  /** @type {HTMLElement[]} */ #buttons = [];
  /** @type {HTMLElement[]} */ #labels = [];

  /**
   * @param {HTMLElement} grid
   * @param {(name: string) => void} onSquare
   */
  constructor(grid, onSquare) {
    grid.setAttribute("role", "grid");
    grid.setAttribute("aria-label", "Board");
    const top = add(grid, "div", { "aria-hidden": "true" });
    add(top, "span");
    for (let column = 0; column < 8; column++)
      this.#labels.push(add(top, "span", { class: "label" }));
    for (let row = 0; row < 8; row++) {
      const cells = add(grid, "div", { role: "row" });
      this.#labels.push(add(cells, "span", { class: "label", "aria-hidden": "true" }));
      for (let column = 0; column < 8; column++) {
        const cell = add(cells, "span", { role: "gridcell" });
        const button = add(cell, "button", { tabindex: row + column ? -1 : 0 });
        button.addEventListener("click", () => onSquare(button.id));
        this.#buttons.push(button);
      }
    }
    // After a click, the arrow keys still step through the game.
    grid.addEventListener("mousedown", (event) => event.preventDefault());
    grid.addEventListener("keydown", (event) => this.#moveFocus(event));
  }

  /** @param {BoardView} view */
  draw(view) {
    const turned = (/** @type {number} */ place, /** @type {number} */ last) =>
      this.flipped ? last - place : place;
    this.#buttons.forEach((button, place) => drawSquare(button, view, nameOf(turned(place, 63))));
    this.#labels.forEach((label, place) => {
      label.textContent = (place < 8 ? "abcdefgh" : "12345678")[turned(place % 8, 7)];
    });
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -8, ArrowDown: 8 }[event.key];
    if (!step) return;
    event.preventDefault();
    event.stopPropagation();
    const from = /** @type {HTMLElement} */ (event.target);
    const to = this.#buttons[this.#buttons.indexOf(from) + step];
    if (!to) return;
    from.tabIndex = -1;
    to.tabIndex = 0;
    to.focus();
  }
}
