// Playing positions out against perfect defence, with the scores hidden until the end.
import { RemoteOutflank } from "../wasm/remote.js";
import { COLOURS, signed } from "./board.js";
import { add, byId, say } from "./dom.js";
import { discCounts, isAnalysed, isMistake } from "./review.js";
import { recall, remember } from "./storage.js";
import { reportFailure } from "./studying.js";

/** @import {Board} from "./board.js" */
/** @import {Step} from "./review.js" */
/** @import {Outflank} from "../wasm/outflank.js" */
/**
 * @typedef {{position: string, score: number, title: string}} Exercise
 * @typedef {{exercises: Exercise[], index: number, moves: string[], slip: string}} Attempt
 *   `slip` tells of the first move that gave something away.
 */

const PAUSE_BEFORE_REPLY = 350; // milliseconds, so that the player sees both moves

export class Practising {
  /** @type {Attempt} */ #attempt = recall("attempt") ?? {
    exercises: [],
    index: 0,
    moves: [],
    slip: "",
  };
  /** @type {string[]} */ #solved = recall("solved") ?? [];
  #solver = new RemoteOutflank();
  #active = false;
  #turns = 0; // a reply to an earlier one is dropped
  #chooser = /** @type {HTMLSelectElement} */ (byId("exercises"));

  /** @type {Record<string, () => void>} */
  actions = {
    r: () => this.#begin(this.#attempt.index),
    n: () => this.#begin((this.#attempt.index + 1) % this.#attempt.exercises.length || 0),
    puzzles: () => this.#takePuzzles().catch(reportFailure),
    "mistakes-X": () => this.#takeMistakes("X"),
    "mistakes-O": () => this.#takeMistakes("O"),
  };

  /**
   * @param {Outflank} rules
   * @param {Board} board
   * @param {() => Step[]} stepsOfGame
   */
  constructor(rules, board, stepsOfGame) {
    this.rules = rules;
    this.board = board;
    this.stepsOfGame = stepsOfGame;
    this.#chooser.addEventListener("change", () => this.#begin(this.#chooser.selectedIndex));
  }

  enter() {
    this.#active = true;
    for (const side of "XO")
      byId(`mistakes-${side}`).toggleAttribute("disabled", !this.#mistakes(side).length);
    if (this.#attempt.exercises.length) this.#goOn().catch(reportFailure);
    else this.actions.puzzles();
  }

  leave() {
    this.#active = false;
    this.#turns++;
  }

  /** The exercise as far as it has been played. */
  shownGame() {
    const { exercises, index, moves } = this.#attempt;
    return { start: exercises[index].position, moves: [...moves], name: exercises[index].title };
  }

  /** @param {number} plies */
  state(plies = Infinity) {
    const { start, moves } = this.shownGame();
    return moves
      .slice(0, plies)
      .reduce((state, move) => this.rules.state(state.next[move]), this.rules.state(start));
  }

  /** @param {string} move */
  click(move) {
    if (!this.#attempt.exercises.length || !this.#isPlayersTurn() || !this.state().next[move])
      return;
    this.#attempt.moves.push(move);
    this.#goOn().catch(reportFailure);
  }

  draw() {
    const { exercises, index, moves } = this.#attempt;
    if (!this.#active || !exercises.length) return;
    const { position, next, over } = this.state();
    const [board, side] = position.split(" ");
    const last = moves.findLast((move) => move !== "pass");
    this.board.draw({ board, side, last, legal: this.#isPlayersTurn() ? Object.keys(next) : [] });
    const player = COLOURS[exercises[index].position[65]];
    const reply = moves.length
      ? `Your opponent ${moves.at(-1) === "pass" ? "must pass" : `played ${last}`}. `
      : "";
    const turn = this.#isPlayersTurn()
      ? `${reply}You are ${player}: find the best move.`
      : "Your opponent is thinking…";
    say("status", `${discCounts(board)} ${over ? this.#verdict() : turn}`);
    this.#chooser.replaceChildren();
    for (const { position: start, title } of exercises)
      add(this.#chooser, "option", {}, title + (this.#solved.includes(start) ? " ✓" : ""));
    this.#chooser.selectedIndex = index;
  }

  #isPlayersTurn() {
    return this.#attempt.moves.length % 2 === 0;
  }

  #finalScore() {
    return this.state().final_score * (this.#isPlayersTurn() ? 1 : -1);
  }

  #verdict() {
    const { exercises, index, slip } = this.#attempt;
    const { score } = exercises[index];
    if (this.#finalScore() === score) return `Perfect: ${signed(score)} is the best there is.`;
    return `You scored ${signed(this.#finalScore())}, where ${signed(score)} was possible. ${slip}`;
  }

  /** @param {string} side */
  #mistakes(side) {
    return this.stepsOfGame()
      .filter(isAnalysed)
      .filter((step) => step.exact && step.side === side && isMistake(step));
  }

  /** @param {string} side */
  #takeMistakes(side) {
    this.#attempt.exercises = this.#mistakes(side).map(({ board, value, number }) => ({
      position: `${board} ${side}`,
      score: value,
      title: `${COLOURS[side]}'s move ${number}`,
    }));
    this.#begin(0);
  }

  async #takePuzzles() {
    const lines = await (await fetch(new URL("puzzles.jsonl", import.meta.url))).text();
    this.#attempt.exercises = lines
      .trim()
      .split("\n")
      .map((line, i) => {
        const { board, side, score, empties, difficulty } = JSON.parse(line);
        return {
          position: `${board} ${side}`,
          score,
          title: `Puzzle ${i + 1}: ${empties} empty, level ${difficulty}`,
        };
      });
    this.#begin(
      Math.max(
        0,
        this.#attempt.exercises.findIndex(({ position }) => !this.#solved.includes(position)),
      ),
    );
  }

  /** @param {number} index */
  #begin(index) {
    Object.assign(this.#attempt, { index, moves: [], slip: "" });
    if (this.#attempt.exercises.length) this.#goOn().catch(reportFailure);
  }

  /** @param {number} score That the player is left with. */
  async #noteSlip(score) {
    const attempt = this.#attempt;
    if (attempt.slip || score === attempt.exercises[attempt.index].score) return;
    const ply = attempt.moves.length - 1;
    const played = attempt.moves[ply];
    const { move } = await this.#solver.solve(this.state(ply).position, { keepTable: true });
    attempt.slip = `Your first slip was ${played}; ${move} was better.`;
  }

  /** Plays the replies and forced passes until the player has a move, or the game is over. */
  async #goOn() {
    const turn = ++this.#turns;
    this.#solver.cancel();
    const attempt = this.#attempt;
    for (;;) {
      remember("attempt", attempt);
      const { position, next, over } = this.state();
      if (!over) this.draw();
      if (!this.#isPlayersTurn()) {
        const pause = new Promise((resolve) => setTimeout(resolve, over ? 0 : PAUSE_BEFORE_REPLY));
        const { lower, move } = await this.#solver.solve(position, { keepTable: true });
        await this.#noteSlip(-lower);
        await pause;
        if (turn !== this.#turns) return;
        if (move) attempt.moves.push(move);
      } else if (next.pass) {
        attempt.moves.push("pass");
      } else if (!over) {
        return;
      }
      if (over) break;
    }
    const { position, score } = attempt.exercises[attempt.index];
    if (this.#finalScore() === score && !this.#solved.includes(position))
      this.#solved.push(position);
    remember("solved", this.#solved);
    this.draw();
  }
}
