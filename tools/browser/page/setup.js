// The Set up screen: painting a position, square by square.
import { squareOf } from "./board.js";
import { button, h } from "./dom.js";
import { START, stateOf } from "./games.js";
import { reviewAside, state } from "./state.js";
import { shownState } from "./study.js";
import { COLOURS, opposite } from "./words.js";

const BRUSHES = { ...COLOURS, "-": "Empty" };

/** @param {string} name A square of the brush's own colour is emptied. */
function paint(name) {
  const squares = [...state.setUp];
  squares[squareOf(name)] = squares[squareOf(name)] === state.brush ? "-" : state.brush;
  state.setUp = squares.join("");
}

export function screen() {
  const [board, side] = state.setUp.split(" ");
  const { next, over } = stateOf(state.setUp);
  const turn = `${COLOURS[side]} ${next.pass ? "has no move, and must pass" : "to move"}.`;
  return {
    bar: [
      h("p", {}, over ? "Neither side can move." : turn),
      button("Analyse it", () => reviewAside({ start: state.setUp, moves: [] }), { class: "main" }),
    ],
    board: { board, side, onSquare: paint },
    controls: Object.entries(BRUSHES).map(([brush, label]) =>
      button(label, () => (state.brush = brush), { "aria-pressed": String(brush === state.brush) }),
    ),
    status: "Choose a brush, and click the squares.",
    side: [
      h("h2", {}, "Set up a position"),
      h(
        "div",
        { class: "row" },
        button("Change the side to move", () => (state.setUp = `${board} ${opposite(side)}`)),
        button("Take the board under review", () => (state.setUp = shownState().position)),
        button("Start again", () => (state.setUp = START)),
      ),
    ],
  };
}
