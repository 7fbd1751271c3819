// A game's analysis, in words, as a graph and as a list. Both pages draw it with this.
import { COLOURS, signed } from "./board.js";
import { add, byId } from "./dom.js";

/** @import {BoardView} from "./board.js" */
/** @import {Verdict} from "../wasm/outflank.js" */
/**
 * A position of the game, and the move from it if there was one.
 * @typedef {{board: string, side: string, number: number, move?: string, over?: boolean}} Place
 * @typedef {Place & Verdict} AnalysedStep
 * @typedef {Place & Partial<Verdict>} Step
 * @typedef {{index?: number, name?: string, black_name?: string, white_name?: string,
 *   event?: string, date?: string}} Names
 * @typedef {Names & {steps: Step[], decisive: number}} Review
 */

const LEAST_ESTIMATED_MISTAKE = 4; // a smaller loss is within the estimates' error
const LONGEST_LINE_SAID = 10;

/**
 * @param {Step | undefined} step
 * @returns {step is AnalysedStep}
 */
export const isAnalysed = (step) => step?.value !== undefined;

/** @param {Step} step */
export const isMistake = (step) => (step.loss ?? 0) >= (step.exact ? 1 : LEAST_ESTIMATED_MISTAKE);

/** @type {(step: Step, score: number) => string} */
const shown = (step, score) => (step.exact ? "" : "~") + signed(score);

/** @param {AnalysedStep} step */
const blackLead = (step) => (step.side === "X" ? step.value : -step.value);

/** @param {Step} step */
const severity = (step) => (isMistake(step) ? (step.changes_result ? "blunder" : "slip") : "");

/** @param {string[]} line */
const lineText = (line) =>
  line.slice(0, LONGEST_LINE_SAID).join(" ") +
  (line.length > LONGEST_LINE_SAID ? " and so on" : "");

/** @param {string} board */
export const discCounts = (board) =>
  `Black ${board.split("X").length - 1}, White ${board.split("O").length - 1}.`;

/** @param {Names} names */
export function titleOf({ black_name, white_name, name, index }) {
  if (!black_name && !white_name) return name || (index ? `Game ${index}` : "");
  return `${black_name || "?"} (Black) against ${white_name || "?"} (White)`;
}

/** @param {AnalysedStep} step */
function outcome(step) {
  const lead = blackLead(step);
  const result = lead ? `${lead > 0 ? "Black" : "White"} wins by ${Math.abs(lead)}` : "a draw";
  return step.exact ? result : `by estimate, ${result}`;
}

/** @param {Review} review */
export function summary({ steps, decisive }) {
  const proven = steps.filter(isAnalysed).filter((step) => step.exact);
  const lost = (/** @type {string} */ side) =>
    proven.reduce((sum, step) => sum + (step.side === side ? (step.loss ?? 0) : 0), 0);
  const turn = steps[decisive];
  const sentences = [];
  if (turn)
    sentences.push(
      `${turn.exact ? "Decided" : "Probably decided"} at move ${turn.number}, by`,
      `${COLOURS[turn.side]}'s ${turn.move}: ${turn.exact ? "this is proven" : "this is an estimate"}.`,
    );
  else if (steps.length > 1) sentences.push("None of these moves changed the result.");
  if (proven.length > 1)
    sentences.push(
      `Perfect play from move ${proven[0].number}: ${outcome(proven[0])}.`,
      `Discs lost from there: Black ${lost("X")}, White ${lost("O")}.`,
    );
  return sentences.join(" ");
}

/**
 * @param {Step} step
 * @param {Step} [next]
 */
export function describe(step, next) {
  const discs = discCounts(step.board);
  const mover = COLOURS[step.side];
  if (step.move === "pass") return `${discs} ${mover} must pass.`;
  const said = step.move
    ? `${discs} Move ${step.number}: ${mover} plays ${step.move}`
    : `${discs} ${step.over ? "The game is over" : `${mover} to move`}`;
  if (!isAnalysed(step)) return `${said}.`;
  if (step.over) return `${said}: ${outcome(step)}.`;
  if (!step.move) return `${said}: ${outcome(step)}. Best line: ${lineText(step.line)}`;
  const played = `${said} (${shown(step, step.value - step.loss)})`;
  if (!step.loss) return `${played}, ${step.exact ? "a" : "probably a"} best move.`;
  const reply = next?.line?.length ? ` to ${lineText(next.line)}` : "";
  return `${played} and loses ${step.loss}${reply}. ${step.best} gives ${shown(step, step.value)}: ${lineText(step.line)}`;
}

/**
 * With `why`, the position after the move, and on it the line that punishes that.
 * @param {Step[]} steps
 * @param {number} at
 * @param {boolean} why
 * @returns {BoardView}
 */
export function boardView(steps, at, why) {
  const { board, side, scores, exact, move } = steps[at];
  const next = steps[at + 1];
  if (why && next) return { board: next.board, side: next.side, last: move, line: next.line };
  const last = steps.slice(0, at).findLast((past) => past.move !== "pass")?.move;
  return { board, side, scores, exact, played: move, last };
}

/**
 * @param {Step[]} steps
 * @param {number} at
 * @param {1 | -1} direction
 */
export function nextMistake(steps, at, direction) {
  let index = at + direction;
  while (steps[index] && !isMistake(steps[index])) index += direction;
  return steps[index] ? index : at;
}

/**
 * @param {Step[]} steps
 * @param {number} from the first step that has room in it
 */
export function drawGraph(steps, from) {
  const graph = byId("graph");
  const top = 4 * Math.ceil(Math.max(4, ...steps.map((step) => Math.abs(step.value ?? 0))) / 4);
  const width = 440 / (steps.length - from);
  const x = (/** @type {number} */ index) => 36 + (index - from + 0.5) * width;
  const y = (/** @type {number} */ lead) => 88 - (76 * lead) / top;
  graph.replaceChildren();
  for (const lead of [top, top / 2, 0, -top / 2, -top]) {
    add(graph, "line", { x1: 36, x2: 476, y1: y(lead), y2: y(lead), class: lead ? "" : "zero" });
    add(graph, "text", { x: 30, y: y(lead) + 4, "text-anchor": "end" }, signed(lead));
  }
  const points = steps.flatMap((step, i) => (isAnalysed(step) ? [[x(i), y(blackLead(step))]] : []));
  const estimated = steps.filter((step) => step.exact === false).length;
  add(graph, "polyline", { points: points.slice(estimated).join(" ") });
  add(graph, "polyline", { points: points.slice(0, estimated + 1).join(" "), class: "estimated" });
  steps.forEach((step, i) => {
    if (i < from) return;
    const kind = severity(step) + (step.exact ? "" : " estimated");
    if (isAnalysed(step) && isMistake(step))
      add(graph, "circle", { cx: x(i), cy: y(blackLead(step)), r: 4, class: kind });
    if (step.move && step.move !== "pass" && step.number % 5 === 0)
      add(graph, "text", { x: x(i), y: 184, "text-anchor": "middle" }, step.number);
    add(graph, "rect", { x: x(i) - width / 2, y: 6, width, height: 164, "data-step": i });
  });
}

/**
 * @param {Step[]} steps
 * @param {number} from
 */
export function drawMoves(steps, from) {
  byId("moves").replaceChildren();
  steps.forEach((step, index) => {
    if (index < from || !step.move) return;
    const kind = severity(step) + (step.exact ? "" : " estimated");
    const row = add(byId("moves"), "tr", { class: kind, "data-step": index });
    const cells = [
      step.move === "pass" ? "" : step.number,
      COLOURS[step.side],
      step.move,
      "",
      "",
      "",
    ];
    if (isAnalysed(step)) cells[3] = shown(step, step.value - step.loss);
    if (isAnalysed(step) && step.loss)
      cells.splice(
        4,
        2,
        `${step.best} ${shown(step, step.value)}`,
        (step.exact ? "" : "~") + step.loss,
      );
    for (const cell of cells) add(row, "td", {}, cell);
  });
}

/**
 * @param {number} at
 * @param {boolean} scroll the list to it
 */
export function markStep(at, scroll = true) {
  for (const mark of document.querySelectorAll("[data-step]"))
    mark.classList.toggle("current", Number(mark.getAttribute("data-step")) === at);
  const row = /** @type {HTMLElement | null} */ (document.querySelector("tr.current"));
  if (row && scroll) byId("scroller").scrollTop = row.offsetTop - byId("scroller").clientHeight / 2;
}

/** @param {(at: number) => void} show Gets the step of each click on the graph or the list. */
export function listenForSteps(show) {
  document.addEventListener("click", (event) => {
    const mark = /** @type {Element} */ (event.target).closest("[data-step]");
    if (mark) show(Number(mark.getAttribute("data-step")));
  });
}
