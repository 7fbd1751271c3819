// The parts of a review that both pages show: the buttons, the graph, the list and the legend.
import { button, classes, h } from "./dom.js";
import { blackLead, COLOURS, isAnalysed, isMistake, marked, signed, totals } from "./words.js";
import { verdict } from "./words.js";

/** @import {Analysis} from "../wasm/outflank.js" */
/** @import {View} from "./dom.js" */
/** @import {GameStep} from "./words.js" */
/**
 * @typedef {object} Review
 * @property {GameStep[]} steps of the whole game
 * @property {Analysis} [analysis]
 * @property {number} from the first step in the graph and the list
 * @property {number} at
 * @property {(at: number) => void} go
 */

/** @type {(label: string, key: string, onclick: () => unknown, more?: object) => View} */
export const keyButton = (label, key, onclick, more = {}) =>
  button(label, onclick, { "aria-keyshortcuts": key, ...more });

/** @type {(review: Review, back: () => void, forward: () => void) => View[]} */
export const stepButtons = ({ steps, from, at, go }, back, forward) => [
  keyButton("|‹", "Home", () => go(at > from ? from : 0), { "aria-label": "Start" }),
  keyButton("‹", "ArrowLeft", back, { "aria-label": "Back" }),
  keyButton("›", "ArrowRight", forward, { "aria-label": "Forward" }),
  keyButton("›|", "End", () => go(steps.length - 1), { "aria-label": "End" }),
];

/** @param {Review} review */
export function mistakeButtons({ steps, at, go }) {
  const previous = steps.findLastIndex((step, i) => i < at && isMistake(step));
  const next = steps.findIndex((step, i) => i > at && isMistake(step));
  return [
    keyButton("‹ Mistake", "ArrowUp", () => go(previous), { disabled: previous < 0 }),
    keyButton("Mistake ›", "ArrowDown", () => go(next), { disabled: next < 0 }),
  ];
}

/**
 * The verdict on the game, which leads to the deciding move.
 * @param {Review} review
 */
export function verdictView({ analysis, go }) {
  if (!analysis || analysis.decisive < 0) return analysis && verdict(analysis);
  return keyButton(verdict(analysis), "D", () => go(analysis.decisive), { class: "link" });
}

/** @type {(review: Review, index: number) => string} */
function marksOf({ steps, analysis, at }, index) {
  const step = steps[index];
  return classes({
    current: index === at,
    estimated: !step.exact,
    mistake: isMistake(step),
    blunder: step.changes_result || index === analysis?.decisive,
  });
}

/** @param {Review} review */
function graphView(review) {
  const { steps, from, go } = review;
  const top = 4 * Math.ceil(Math.max(4, ...steps.map((step) => Math.abs(step.value ?? 0))) / 4);
  const width = 360 / (steps.length - from);
  const x = (/** @type {number} */ index) => 36 + (index - from + 0.5) * width;
  const y = (/** @type {number} */ lead) => 70 - (60 * lead) / top;
  const scale = [top, top / 2, 0, -top / 2, -top].flatMap((lead) => [
    h("line", { x1: 36, x2: 396, y1: y(lead), y2: y(lead), class: !lead && "zero" }),
    h("text", { x: 30, y: y(lead) + 4, "text-anchor": "end" }, signed(lead)),
  ]);
  const points = steps.flatMap((step, i) => (isAnalysed(step) ? [[x(i), y(blackLead(step))]] : []));
  const estimated = steps.filter((step) => step.exact === false).length;
  const columns = steps.map((step, i) =>
    h(
      "g",
      { class: marksOf(review, i), onclick: () => go(i) },
      isAnalysed(step) &&
        isMistake(step) &&
        h("circle", { cx: x(i), cy: y(blackLead(step)), r: 4 }),
      step.move &&
        step.move !== "pass" &&
        step.number % 5 === 0 &&
        h("text", { x: x(i), y: 150, "text-anchor": "middle" }, step.number),
      h("rect", { x: x(i) - width / 2, y: 4, width, height: 132 }),
    ),
  );
  return h(
    "svg",
    { id: "graph", viewBox: "0 0 404 154", role: "img", "aria-label": "Black's lead, as listed" },
    scale,
    h("polyline", { points: points.slice(estimated).join(" ") }),
    h("polyline", { points: points.slice(0, estimated + 1).join(" "), class: "estimated" }),
    columns.slice(from),
  );
}

/** @param {GameStep} step */
function cellsOf(step) {
  const played = [step.move === "pass" ? "" : step.number, COLOURS[step.side], step.move];
  if (!isAnalysed(step)) return [...played, "", "", ""];
  const score = marked(step, signed(step.value - step.loss));
  if (!step.loss) return [...played, score, "", ""];
  const best = `${step.best} ${marked(step, signed(step.value))}`;
  return [...played, score, best, marked(step, step.loss)];
}

/** @param {Review} review */
function listView(review) {
  const headings = ["", "Side", "Move", "Score", "Best", "Lost"].map((text) => h("th", {}, text));
  const rows = review.steps.map((step, i) =>
    h(
      "tr",
      { class: marksOf(review, i), onclick: () => review.go(i) },
      cellsOf(step).map((cell) => h("td", {}, cell)),
    ),
  );
  return h(
    "div",
    { id: "scroller", tabindex: 0, role: "region", "aria-label": "List of moves" },
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, headings)),
      h("tbody", { id: "moves" }, rows.slice(review.from, -1)),
    ),
  );
}

/**
 * The totals come last, so that nothing moves as they change.
 * @param {Review} review
 */
export const gameView = (review) =>
  h(
    "div",
    { id: "game" },
    h("h2", {}, "Black's lead with perfect play"),
    graphView(review),
    listView(review),
    h("p", { id: "totals" }, review.analysis && totals(review.analysis).join(" ")),
  );

/** @param {string} moreKeys */
export function legendView(moreKeys) {
  /** @type {(kind: string, sample: string, meaning: string) => View} */
  const entry = (kind, sample, meaning) => h("li", {}, h("span", { class: kind }, sample), meaning);
  return h(
    "ul",
    { id: "legend", class: "help", "aria-label": "Legend" },
    entry("sample", "+4", "The final score for the side to move, proven"),
    entry("sample estimated", "~+4", "An estimate; dashed in the graph"),
    entry("sample best", "+6", "A best move"),
    entry("sample played", "-2", "The move played"),
    entry("mistake", "●", "A mistake: proven, or ○ beyond the estimate's error"),
    entry("mistake blunder", "●", "A mistake that changed the result"),
    h(
      "li",
      { class: "keys" },
      `Keys: ← → move, ↑ ↓ mistake, Home, End, D deciding move, W why, F flip, ${moreKeys}.`,
    ),
  );
}

/** @type {Element | null} */
let revealed = null;

/** Call it after drawing. The list stays still unless a new current move is out of its view. */
export function revealCurrentMove() {
  const row = document.querySelector("tr.current");
  const list = row?.closest("#scroller");
  if (row instanceof HTMLElement && list && row !== revealed) {
    const place = row.offsetTop - list.scrollTop;
    if (place < row.offsetHeight || place > list.clientHeight - row.offsetHeight)
      list.scrollTop = row.offsetTop - list.clientHeight / 2;
  }
  revealed = row;
}
