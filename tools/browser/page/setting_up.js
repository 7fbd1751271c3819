// Setting up a position, square by square.
import { COLOURS, opposite, squareOf } from "./board.js";
import { say } from "./dom.js";
import { discCounts } from "./review.js";
import { recall, remember, START } from "./storage.js";

/** @import {Board} from "./board.js" */

export class SettingUp {
  /** @type {string} */ position = recall("set-up") ?? START;

  /** @type {Record<string, () => void>} */
  actions = {
    side: () => this.set(this.position.slice(0, 65) + opposite(this.position[65])),
    clear: () => this.set(START),
  };

  /** @param {Board} board */
  constructor(board) {
    this.board = board;
  }

  enter() {
    this.draw();
  }

  leave() {}

  /** @param {string} position */
  set(position) {
    this.position = position;
    remember("set-up", position);
    this.draw();
  }

  /** @param {string} name */
  click(name) {
    const square = squareOf(name);
    const disc = "XO-"["-XO".indexOf(this.position[square])];
    this.set(this.position.slice(0, square) + disc + this.position.slice(square + 1));
  }

  draw() {
    const [board, side] = this.position.split(" ");
    this.board.draw({ board, side });
    say(
      "status",
      `${discCounts(board)} ${COLOURS[side]} to move. A click turns a square black, then white, then empty.`,
    );
  }
}
