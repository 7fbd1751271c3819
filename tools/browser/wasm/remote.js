// The library in a worker, so that a page stays responsive. It fetches only the weights that a call
// needs. A new call cancels the one before, as `cancel` does.
import { fetchModule, fetchWeights, PARTS } from "./outflank.js";

/** @import {Analysis, AnalysisOptions, Estimation, Game, Result, Search} from "./outflank.js" */

/** The first part of the weights serves up to this size. */
export const SMALL_EMPTIES = 16;

/** @type {Map<number, Promise<any>>} */
const downloads = new Map();

/**
 * Each file is fetched once for all workers, unless that fails.
 * @param {number} part 0 is the code.
 */
export function download(part) {
  const file = downloads.get(part) ?? (part === 0 ? fetchModule() : fetchWeights(part));
  downloads.set(part, file);
  file.catch(() => downloads.delete(part));
  return file;
}

export class Cancelled extends Error {}

/** @param {string} position As "BOARD SIDE"; any other form gives NaN. */
const emptiesOf = (position) =>
  /^[-XO]{64} [XO]$/.test(position) ? position.split("-").length - 1 : NaN;

/** @param {number} empties The most that a proof has. */
const partsToProve = (empties) => (empties <= SMALL_EMPTIES ? [1] : PARTS);

/** @param {number} empties Of a position whose moves get the evaluator alone. */
const partsToGlance = (empties) =>
  empties ? [1, 2 + Number(empties > 17) + Number(empties > 28)] : PARTS;

export class RemoteOutflank {
  /** @type {Worker | null} */ #worker = null;
  /** @type {number[]} */ #partsSent = [];
  /** @type {{reject(error: Error): void, sent: boolean} | null} */ #call = null;

  /**
   * @param {string} position
   * @param {Search & {window?: [number, number]}} options
   * @returns {Promise<Result>}
   */
  solve(position, options = {}) {
    return this.#ask("solve", position, options, partsToProve(emptiesOf(position)));
  }

  /**
   * @param {string} position
   * @param {Search & {depth?: number, confidence?: number}} options
   * @returns {Promise<Estimation>}
   */
  estimate(position, options = {}) {
    return this.#ask(
      "estimate",
      position,
      options,
      options.depth === 1 ? partsToGlance(emptiesOf(position)) : PARTS,
    );
  }

  /**
   * @param {Game | string} game
   * @param {AnalysisOptions} options
   * @returns {Promise<Analysis>}
   */
  analyze(game, options = {}) {
    const parts = options.timeLimit ? PARTS : partsToProve(options.empties ?? NaN);
    return this.#ask("analyze", game, options, parts);
  }

  /** The call's promise fails with Cancelled. A busy worker hears no message, so it is replaced. */
  cancel() {
    if (this.#call?.sent) {
      this.#worker?.terminate();
      this.#worker = null;
      this.#partsSent = [];
    }
    this.#call?.reject(new Cancelled());
    this.#call = null;
  }

  /**
   * @param {string} method
   * @param {unknown} subject
   * @param {{progress?: (report: any) => boolean | void}} options
   * @param {number[]} parts
   * @returns {Promise<any>}
   */
  #ask(method, subject, { progress, ...options }, parts) {
    this.cancel();
    return new Promise((resolve, reject) => {
      const call = { reject, sent: false };
      this.#call = call;
      const missing = parts.filter((part) => !this.#partsSent.includes(part));
      Promise.all([0, ...missing].map(download)).then(([module, ...bytes]) => {
        if (this.#call !== call) return;
        const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), {
          type: "module",
        }));
        worker.onerror = () => {
          reject(new Error("the solver's worker failed"));
          this.cancel();
        };
        worker.onmessage = ({ data }) => {
          if (this.#call !== call) return;
          if ("report" in data) {
            if (progress?.(data.report) === false) this.cancel();
            return;
          }
          this.#call = null;
          if ("error" in data) reject(new Error(data.error));
          else resolve(data.value);
        };
        const weights = missing.map((part, i) => [part, bytes[i]]);
        this.#partsSent.push(...missing);
        call.sent = true;
        worker.postMessage({ module, weights, method, subject, options });
      }, reject);
    });
  }
}
