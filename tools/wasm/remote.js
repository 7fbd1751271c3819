// The library in a worker, so that a page stays responsive. It fetches only the weights that a call
// needs. A new call cancels the one before, as `cancel` does.
import { fetchModule, fetchWeights } from "./outflank.js";

/** @import {Analysis, AnalysisOptions, Estimation, Game, Result, Search} from "./outflank.js" */

/** The first part of the weights serves up to this size. */
export const SMALL_EMPTIES = 16;

/** @type {Map<number, Promise<any>>} */
const downloads = new Map();

/**
 * Each file is fetched once for all workers, unless that fails.
 * @param {0 | 1 | 2} part 0 is the code.
 */
export function download(part) {
  const file = downloads.get(part) ?? (part === 0 ? fetchModule() : fetchWeights(part));
  downloads.set(part, file);
  file.catch(() => downloads.delete(part));
  return file;
}

export class Cancelled extends Error {}

/** @param {string} position As "BOARD SIDE"; any other form counts as large. */
const isSmall = (position) =>
  /^[-XO]{64} [XO]$/.test(position) && position.split("-").length - 1 <= SMALL_EMPTIES;

export class RemoteOutflank {
  /** @type {Worker | null} */ #worker = null;
  #partsSent = 0;
  /** @type {{reject(error: Error): void, sent: boolean} | null} */ #call = null;

  /**
   * @param {string} position
   * @param {Search & {window?: [number, number]}} options
   * @returns {Promise<Result>}
   */
  solve(position, options = {}) {
    return this.#ask("solve", position, options, isSmall(position));
  }

  /**
   * @param {string} position
   * @param {Search & {depth?: number, confidence?: number}} options
   * @returns {Promise<Estimation>}
   */
  estimate(position, options = {}) {
    return this.#ask("estimate", position, options, false);
  }

  /**
   * @param {Game | string} game
   * @param {AnalysisOptions} options
   * @returns {Promise<Analysis>}
   */
  analyze(game, options = {}) {
    const small = !options.timeLimit && (options.empties ?? 64) <= SMALL_EMPTIES;
    return this.#ask("analyze", game, options, small);
  }

  /** The call's promise fails with Cancelled. A busy worker hears no message, so it is replaced. */
  cancel() {
    if (this.#call?.sent) {
      this.#worker?.terminate();
      this.#worker = null;
      this.#partsSent = 0;
    }
    this.#call?.reject(new Cancelled());
    this.#call = null;
  }

  /**
   * @param {string} method
   * @param {unknown} subject
   * @param {{progress?: (report: any) => boolean | void}} options
   * @param {boolean} small
   * @returns {Promise<any>}
   */
  #ask(method, subject, { progress, ...options }, small) {
    this.cancel();
    return new Promise((resolve, reject) => {
      const call = { reject, sent: false };
      this.#call = call;
      const parts = small ? [download(1)] : [download(1), download(2)];
      Promise.all([download(0), ...parts]).then(([module, ...bytes]) => {
        if (this.#call !== call) return;
        const worker = (this.#worker ??= new Worker(new URL("worker.js", import.meta.url), {
          type: "module",
        }));
        worker.onerror = () => reject(new Error("the solver's worker failed"));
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
        const weights = bytes.map((part, i) => [i + 1, part]).slice(this.#partsSent);
        this.#partsSent += weights.length;
        call.sent = true;
        worker.postMessage({ module, weights, method, subject, options });
      }, reject);
    });
  }
}
