// What both pages say of a game. Whatever is not proven has a ~, or says that it is an estimate.

/** @import {Analysis, Place, Step} from "../wasm/outflank.js" */
/**
 * @typedef {{index?: number, name?: string, black_name?: string, white_name?: string,
 *   event?: string, date?: string}} Names
 * @typedef {Place & Partial<Step>} GameStep It has a verdict once it is analysed.
 */

const LONGEST_LINE_SAID = 6;

/** @type {Record<string, string>} */
export const COLOURS = { X: "Black", O: "White" };

/** @param {string} side */
export const opposite = (side) => (side === "X" ? "O" : "X");

/** @param {number} score */
export const signed = (score) => (score > 0 ? `+${score}` : `${score}`);

/** @type {(step: {exact?: boolean}, figure: string | number) => string} */
export const marked = (step, figure) => (step.exact ? "" : "~") + figure;

/** @type {(step: GameStep | undefined) => step is Step} */
export const isAnalysed = (step) => step?.value !== undefined;

/** @param {GameStep} step */
export const isMistake = (step) => Boolean(step.loss_lower);

/** @param {Step} step */
export const blackLead = (step) => (step.side === "X" ? step.value : -step.value);

/** @param {string} board */
export const discCounts = (board) =>
  `Black ${board.split("X").length - 1}, White ${board.split("O").length - 1}.`;

/** @param {string[]} line */
const lineText = (line) =>
  line.slice(0, LONGEST_LINE_SAID).join(" ") + (line.length > LONGEST_LINE_SAID ? "…" : ".");

/** @param {Names} names */
export function titleOf({ black_name, white_name, name, index }) {
  if (!black_name && !white_name) return name || (index ? `Game ${index}` : "");
  return `${black_name || "?"} (Black) against ${white_name || "?"} (White)`;
}

/** @param {Names} names */
export const detailsOf = ({ event, date }) => [event, date].filter(Boolean).join(", ");

/** @param {Step} step */
export function outcome(step) {
  const lead = blackLead(step);
  const leader = lead > 0 ? "Black" : "White";
  if (step.exact) return lead ? `${leader} wins by ${Math.abs(lead)}` : "a draw";
  return `by estimate, ${lead ? `${leader} leads by ~${Math.abs(lead)}` : "level"}`;
}

/** @param {Analysis} analysis */
export function verdict({ first, decisive, close, steps }) {
  const turn = steps[decisive - first];
  if (turn) {
    const decided = turn.exact ? "Decided" : "Probably decided";
    return `${decided} by ${COLOURS[turn.side]}'s ${turn.move} at move ${turn.number}`;
  }
  if (close >= 0) return `No clear turn: close until about move ${steps[close - first].number}`;
  const changed = steps[0].exact ? "changed" : "clearly changed";
  return `No move${first ? ` from ${steps[0].number} on` : ""} ${changed} the result`;
}

/** @param {Analysis} analysis */
export function totals({ steps, black_loss, white_loss, black_loss_proven, white_loss_proven }) {
  const proven = steps.find((step) => step.exact);
  return [
    proven &&
      `Proven from move ${proven.number}: with perfect play, ${outcome(proven)}. ` +
        `Discs lost: Black ${black_loss_proven}, White ${white_loss_proven}.`,
    !steps[0].exact &&
      `Discs lost ${proven ? "before that, " : ""}by estimate: ` +
        `Black ~${black_loss - black_loss_proven}, White ~${white_loss - white_loss_proven}.`,
  ].filter(Boolean);
}

/** @param {Step} step */
function judgement(step) {
  const best = `${step.best} gives ${marked(step, signed(step.value))}`;
  if (!step.loss) return step.exact ? "a best move." : "probably a best move.";
  if (step.exact) return `a mistake that loses ${step.loss}. ${best}: ${lineText(step.line)}`;
  const loss = `~${step.loss} (${step.loss_lower} to ${step.loss_upper})`;
  if (isMistake(step)) return `a mistake that loses ${loss}. ${best}.`;
  return `too close to call: it may lose ${loss}. ${best}.`;
}

/**
 * @param {GameStep} step
 * @param {boolean} followsPass
 */
export function describe(step, followsPass) {
  const mover = COLOURS[step.side];
  const passed = followsPass ? `${COLOURS[opposite(step.side)]} had to pass. ` : "";
  if (step.over) return `The game is over: ${discCounts(step.board)}`;
  if ((step.move ?? step.best) === "pass") return `${mover} has no move, and must pass.`;
  const said = step.move
    ? `${passed}Move ${step.number}: ${mover} plays ${step.move}`
    : `${passed}${mover} to move`;
  if (!isAnalysed(step)) return `${said}.`;
  if (!step.move) return `${said}: ${outcome(step)}. Best line: ${lineText(step.line)}`;
  return `${said} (${marked(step, signed(step.value - step.loss))}), ${judgement(step)}`;
}
