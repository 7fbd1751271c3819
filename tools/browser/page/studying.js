// Reviewing a game: its analysis as it comes in, and branches off it.
import { Cancelled, RemoteOutflank, SMALL_EMPTIES } from "../wasm/remote.js";
import { byId, say } from "./dom.js";
import { boardView, describe, drawGraph, drawMoves, isAnalysed, markStep } from "./review.js";
import { nextMistake, summary, titleOf } from "./review.js";
import { recall, remember, saveLink, START } from "./storage.js";

/** @import {Board} from "./board.js" */
/** @import {Step} from "./review.js" */
/** @import {Link} from "./storage.js" */
/** @import {AnalysisProgress, Outflank, State, Verdict} from "../wasm/outflank.js" */

const FIRST_EMPTIES = SMALL_EMPTIES - 4;
const GLANCES = [{ depth: 1 }, { timeLimit: 0.4 }];
const USUAL = { empties: 20, timeLimit: 6 };
const FURTHER = { empties: 26, timeLimit: 60 };
const PROVEN_AT_ONCE = 16; // on a branch; and after an estimate, up to
const PROVEN_LATER = 22;

/** @param {unknown} error */
export function reportFailure(error) {
  if (!(error instanceof Cancelled)) say("error", `The solver failed: ${error}`);
}

/** @type {(state: State, number: number, move?: string) => Step} */
const stepAt = ({ position, over }, number, move) => ({
  board: position.slice(0, 64),
  side: position[65],
  number,
  move,
  over,
});

/** @type {(scores: [string, number][], exact: boolean, line: string[]) => Verdict} */
function verdictOf(scores, exact, line) {
  const [best, value] = scores[0];
  const squares = Object.fromEntries(scores.filter(([move]) => move !== "pass"));
  return { value, best, exact, line, scores: squares, loss: 0, changes_result: false };
}

/** @type {(solver: RemoteOutflank, position: string, effort: object) => Promise<Verdict>} */
async function glance(solver, position, effort) {
  const { moves } = await solver.estimate(position, { ...effort, allMoves: true });
  return verdictOf(
    moves.map(({ move, estimate }) => [move, 2 * Math.round(estimate / 2)]),
    false,
    [moves[0].move],
  );
}

export class Studying {
  /** @type {Link} */ link = {
    game: { start: START, moves: [] },
    at: 0,
    branch: [],
    flipped: false,
  };
  /** @type {Step[]} */ steps = [];
  /** @type {State[]} */ #states = [];
  #decisive = -1;
  #why = false;
  #active = false;
  #gameSolver = new RemoteOutflank();
  #boardSolver = new RemoteOutflank();
  /** @type {Map<string, Verdict>} */ #verdicts = new Map(); // of positions off the game
  #lookingAt = "";

  /** @type {Record<string, () => void>} */
  actions = {
    ArrowLeft: () => (this.link.branch.length ? this.#takeBack() : this.go(this.link.at - 1)),
    ArrowRight: () => (this.link.branch.length ? this.#followLine() : this.go(this.link.at + 1)),
    ArrowUp: () => this.go(nextMistake(this.steps, this.link.at, -1)),
    ArrowDown: () => this.go(nextMistake(this.steps, this.link.at, 1)),
    Home: () => this.go(0),
    End: () => this.go(this.steps.length),
    Escape: () => this.go(this.link.at),
    d: () => this.#decisive >= 0 && this.go(this.#decisive),
    further: () => this.#analyse(FURTHER).catch(reportFailure),
    w: () => {
      this.#why = !this.#why && this.#hasLine();
      this.draw();
    },
  };

  /**
   * @param {Outflank} rules
   * @param {Board} board
   */
  constructor(rules, board) {
    this.rules = rules;
    this.board = board;
  }

  /** @param {Link} link It throws the reader's message if the game is illegal. */
  open({ game, at, branch, flipped }) {
    const [record] = this.rules.read(this.rules.write(game, "ggf"));
    if ("error" in record) throw new Error(record.error);
    const states = [this.rules.state(record.start)];
    for (const move of record.moves)
      states.push(this.rules.state(states[states.length - 1].next[move]));
    this.#states = states;
    this.steps = states.map((state, i) =>
      stepAt(state, states[0].empties - state.empties + 1, record.moves[i]),
    );
    this.link = {
      game: { ...game, start: record.start, moves: record.moves },
      flipped,
      branch: [],
      at: Math.max(0, Math.min(at, record.moves.length)),
    };
    for (const move of branch)
      if (Object.hasOwn(this.state().next, move)) this.link.branch.push(move);
    this.#why = false;
    this.#decisive = -1;
    say("title", titleOf(game) || "Outflank");
    say("details", [game.event, game.date].filter(Boolean).join(", "));
    const saved = recall("analysis");
    this.#gameSolver.cancel();
    if (saved?.game === this.#gameText()) this.#finish(saved);
    else if (!record.moves.length) this.#finish({ steps: this.steps, decisive: -1 });
    else this.#analyse(USUAL).catch(reportFailure);
    this.#drawGame();
  }

  enter() {
    this.#active = true;
    this.draw();
  }

  leave() {
    this.#active = false;
  }

  /** The position on the board. */
  state() {
    return this.link.branch.reduce(
      (state, move) => this.rules.state(state.next[move]),
      this.#states[this.link.at],
    );
  }

  /** The whole game, or on a branch the way to the board. */
  shownGame() {
    const { game, at, branch } = this.link;
    return branch.length
      ? { start: game.start, moves: [...game.moves.slice(0, at), ...branch] }
      : game;
  }

  /** @param {number} at */
  go(at) {
    Object.assign(this.link, { at: Math.max(0, Math.min(at, this.steps.length - 1)), branch: [] });
    this.#why = false;
    this.draw();
  }

  /** @param {string} move */
  click(move) {
    const { link } = this;
    if (this.#why && !link.branch.length) link.at++; // the board shows the next position
    this.#why = false;
    if (!link.branch.length && move === this.steps[link.at].move) {
      link.at++;
    } else if (Object.hasOwn(this.state().next, move)) {
      link.branch.push(move);
      if (this.state().next.pass) link.branch.push("pass");
    }
    this.draw();
  }

  draw(scroll = true) {
    if (!this.#active) return;
    const { at, branch } = this.link;
    const state = this.state();
    const inGame = this.steps[at];
    const known = !branch.length && isAnalysed(inGame) && (inGame.exact || inGame.move);
    const step = known
      ? inGame
      : { ...(branch.length ? stepAt(state, 0) : inGame), ...this.#verdicts.get(state.position) };
    if (!known && (branch.length || !inGame.move || state.empties > USUAL.empties))
      this.#lookAt(state).catch(reportFailure);
    const legal = Object.keys(state.next);
    if (branch.length) {
      const last = branch.findLast((move) => move !== "pass");
      this.board.draw({ ...step, legal, last, line: this.#why ? step.line : [] });
      say("status", `What if ${branch.join(" ")}? ${describe(step)}`);
    } else {
      this.board.draw(
        this.#why
          ? boardView(this.steps, at, true)
          : { ...boardView(this.steps.with(at, step), at, false), legal },
      );
      say("status", describe(known || !inGame.move ? step : inGame, this.steps[at + 1]));
    }
    say("why", branch.length ? "Show the line" : "Why?");
    byId("why").setAttribute("aria-pressed", String(this.#why));
    byId("why").toggleAttribute("disabled", !this.#hasLine());
    byId("return").hidden = !branch.length;
    markStep(at, scroll);
    saveLink({ ...this.link, flipped: this.board.flipped });
  }

  #gameText() {
    return `${this.link.game.start};${this.link.game.moves.join("")}`;
  }

  #hasLine() {
    return Boolean(
      this.link.branch.length
        ? this.#verdicts.get(this.state().position)?.line.length
        : this.steps[this.link.at].loss,
    );
  }

  #takeBack() {
    while (this.link.branch.pop() === "pass");
    this.#why = false;
    this.draw();
  }

  #followLine() {
    const best = this.#verdicts.get(this.state().position)?.best;
    if (best) this.click(best);
  }

  #drawGame() {
    drawGraph(this.steps, 0);
    drawMoves(this.steps, 0);
    byId("game").hidden = this.steps.length < 2;
    this.draw(false);
  }

  /** @param {{steps: Step[], decisive: number}} analysis */
  #finish({ steps, decisive }) {
    this.steps = steps;
    this.#decisive = decisive;
    remember("analysis", { game: this.#gameText(), steps, decisive });
    say("summary", summary({ steps, decisive }));
    byId("game").removeAttribute("aria-busy");
    byId("decisive").hidden = decisive < 0;
    byId("further").hidden = steps[0].exact === true;
  }

  /** @param {{empties: number, timeLimit: number}} effort */
  async #analyse(effort) {
    const { start, moves } = this.link.game;
    say("summary", "Analysing, from the end of the game…");
    byId("game").setAttribute("aria-busy", "true");
    byId("decisive").hidden = byId("further").hidden = true;
    const progress = (/** @type {AnalysisProgress} */ report) => {
      if (!("step" in report)) return;
      Object.assign(this.steps[report.ply], report.step);
      this.#drawGame();
    };
    const options = { allMoves: true, progress };
    // Something to see, before the rest of the weights are fetched.
    const { position, over } = this.state();
    if (this.#states[moves.length].empties <= FIRST_EMPTIES) {
      await this.#gameSolver.analyze({ start, moves }, { ...options, empties: FIRST_EMPTIES });
    } else if (!over) {
      const first = await glance(this.#gameSolver, position, GLANCES[0]);
      if (!this.#verdicts.has(position)) this.#verdicts.set(position, first);
      this.draw(false);
    }
    const { decisive } = await this.#gameSolver.analyze(
      { start, moves },
      { ...options, ...effort },
    );
    this.#finish({ steps: this.steps, decisive });
    this.#drawGame();
  }

  /** @param {State} state */
  async #lookAt({ position, empties, over, final_score }) {
    const known = this.#verdicts.get(position);
    if (position === this.#lookingAt || position === START || known?.exact) return;
    this.#lookingAt = position;
    const learn = (/** @type {Verdict} */ verdict) => {
      this.#verdicts.set(position, verdict);
      this.draw(false);
    };
    this.#boardSolver.cancel();
    if (over)
      return queueMicrotask(() =>
        learn({ ...verdictOf([["pass", final_score]], true, []), best: null }),
      );
    for (const effort of empties > PROVEN_AT_ONCE ? GLANCES.slice(known ? 1 : 0) : [])
      learn(await glance(this.#boardSolver, position, effort));
    if (empties > PROVEN_LATER) return;
    const { moves, pv } = await this.#boardSolver.solve(position, {
      allMoves: true,
      keepTable: true,
    });
    learn({
      ...verdictOf(
        moves.map(({ move, lower }) => [move, lower]),
        true,
        pv,
      ),
      best: pv[0],
    });
  }
}
