// Long work, which can be followed, stopped and tried again. The page says after every change which
// task it wants; a task that is no longer wanted is cancelled.
import { RemoteOutflank } from "../wasm/remote.js";
import { button, h } from "./dom.js";

/**
 * @typedef {object} Context
 * @property {RemoteOutflank} solver
 * @property {(progress: string) => void} report
 * @property {<T>(promise: Promise<T>) => Promise<T>} wait Ends the task if it was cancelled
 *   meanwhile. The solver's own promises do that already.
 * @typedef {{key: string, delay?: number, run(context: Context): unknown}} Task
 */

/** Has the page drawn again, after a change that no click or key has made. */
export const changed = () => dispatchEvent(new Event("change"));

export class Job {
  progress = "";
  failure = "";
  #key = "";
  #solver = new RemoteOutflank();
  #running = new AbortController();

  /** @param {Task | undefined} task It runs once for as long as its key stays the same. */
  want(task) {
    if ((task?.key ?? "") === this.#key) return;
    this.stop();
    this.#key = task?.key ?? "";
    if (task) this.#run(task, (this.#running = new AbortController()).signal);
  }

  stop() {
    this.#running.abort();
    this.#solver.cancel();
    this.progress = this.failure = "";
  }

  restart() {
    this.want(undefined);
  }

  /** @type {(task: Task, signal: AbortSignal) => Promise<void>} */
  async #run(task, signal) {
    /** @type {Context["wait"]} */
    const wait = (promise) => promise.finally(() => signal.throwIfAborted());
    const report = (/** @type {string} */ progress) => {
      this.progress = progress;
      changed();
    };
    try {
      await wait(new Promise((resolve) => setTimeout(resolve, task.delay)));
      await task.run({ solver: this.#solver, report, wait });
    } catch (error) {
      if (!signal.aborted) this.failure = /** @type {Error} */ (error).message;
    }
    if (!signal.aborted) report("");
  }
}

/**
 * For the bar above the board: the progress or failure of the first job that has either.
 * @param {Job[]} jobs
 * @param {() => void} [stop]
 */
export function jobView(jobs, stop) {
  const job = jobs.find(({ progress, failure }) => progress || failure);
  const retry = () => jobs.forEach((each) => each.failure && each.restart());
  if (job?.failure)
    return [h("p", { role: "alert" }, `Failed: ${job.failure}.`), button("Retry", retry)];
  return job && [h("p", { class: "busy" }, job.progress), stop && button("Stop", stop)];
}
