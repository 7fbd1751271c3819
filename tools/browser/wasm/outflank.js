// The Outflank library, as WebAssembly. Its calls block, so a page uses remote.js instead.
// A position is any text that holds one, such as "BOARD SIDE" or the moves that reach it.

/** @typedef {{start: string, moves: string[]}} Game */
/**
 * @typedef {Game & {line: number, position: string, name: string, black_name: string,
 *   white_name: string, event: string, date: string, note: string}} GoodRecord
 * @typedef {{line: number, error: string}} BadRecord
 */
/**
 * `next` has the position after each legal move, or after a forced pass.
 * @typedef {{position: string, next: Record<string, string>, over: boolean, empties: number,
 *   final_score: number}} State
 */
/**
 * Progress comes about ten times a second. Returning false cancels, as a time limit would.
 * @typedef {{lower: number, upper: number, estimate: number, estimate_move: string | null,
 *   nodes: number, seconds: number}} Progress
 * @typedef {{allMoves?: boolean, keepTable?: boolean, timeLimit?: number,
 *   progress?: (progress: Progress) => boolean | void}} Search
 */
/**
 * @typedef {{move: string, score: number | null, lower: number, upper: number}} MoveScore
 * @typedef {Progress & {status: "exact" | "bound" | "stopped", score: number | null,
 *   move: string | null, pv: string[], moves: MoveScore[]}} Result
 * @typedef {{estimate: number, estimate_lower: number, estimate_upper: number, depth: number}} Guess
 * @typedef {Guess & {estimate_move: string | null, moves: (Guess & {move: string})[],
 *   nodes: number, seconds: number}} Estimation
 */
/**
 * A position of a game, and the move played from it. The true loss of that move is between
 * `loss_lower` and `loss_upper` nine times in ten; it is a mistake only if the lower is above 0.
 * @typedef {{board: string, side: string, number: number, move: string | null, over: boolean}} Place
 * @typedef {Place & {value: number, best: string | null, exact: boolean, line: string[],
 *   scores: Record<string, number>, loss: number, loss_lower: number, loss_upper: number,
 *   changes_result: boolean}} Step
 */
/**
 * `steps` starts at ply `first`. `decisive` is a ply or -1, and so is `close`: with no decisive
 * ply, the last one at which the game looks close. The rest is as in `analyze --json`.
 * @typedef {{first: number, decisive: number, close: number, steps: Step[], black_loss: number,
 *   white_loss: number, black_loss_proven: number, white_loss_proven: number,
 *   ending_winner: string | null, ending_held: boolean, nodes: number, seconds: number}} Analysis
 * @typedef {{ply: number, step: Step} | {empties: number, seconds: number}} AnalysisProgress
 * @typedef {{empties?: number, timeLimit?: number, fromMove?: number, allMoves?: boolean,
 *   known?: Step[], progress?: (progress: AnalysisProgress) => boolean | void}} AnalysisOptions
 */
/**
 * @typedef {{memory: WebAssembly.Memory, malloc(bytes: number): number, free(at: number): void,
 *   answer_request(request: number, bytes: number, length: number): number,
 *   weights_address(): number, _initialize(): void}} Exports
 */

// The weights come in parts: all but the large evaluator's rows, and then its three tables.
export const PARTS = [1, 2, 3, 4];
const FIRST_WEIGHTS_BYTES = 4435392;
const TABLE_BYTES = 10439936;
const NOT_SUPPORTED = 52; // WASI's ENOSYS

/** @param {string} name A file beside this one. */
async function fetchBytes(name) {
  const address = new URL(name, import.meta.url);
  if (address.protocol === "file:") {
    const files = "node:fs/promises";
    return new Response(await (await import(files)).readFile(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return response;
}

/** @type {(name: string) => (cause: Error) => never} */
const cannotFetch = (name) => (cause) => {
  throw new Error(`cannot fetch ${name} (${cause.message})`, { cause });
};

export const fetchModule = () =>
  fetchBytes("outflank.wasm")
    .then((response) => response.arrayBuffer())
    .then(WebAssembly.compile, cannotFetch("outflank.wasm"));

/**
 * Without a part, the solves that need it are slow, and the estimates mean nothing.
 * @param {number} part
 */
export function fetchWeights(part) {
  const name = `weights-${part}.dat`;
  return fetchBytes(name)
    .then(({ body }) => new Response(body?.pipeThrough(new DecompressionStream("gzip"))))
    .then((unpacked) => unpacked.arrayBuffer())
    .catch(cannotFetch(name));
}

/** @param {Game | string} game */
const textOf = (game) =>
  typeof game === "string"
    ? game
    : game.start + (game.moves.length ? `;${game.moves.join(" ")}` : "");

export class Outflank {
  /** @type {Exports} */ #wasm;
  /** @type {((report: any) => boolean | void) | undefined} */ #progress;
  /** @type {unknown[]} */ #thrown = [];

  /** With all its weights. */
  static async load() {
    const [module, parts] = await Promise.all([
      fetchModule(),
      Promise.all(PARTS.map(fetchWeights)),
    ]);
    const outflank = await Outflank.start(module);
    parts.forEach((bytes, i) => outflank.addWeights(PARTS[i], bytes));
    return outflank;
  }

  /**
   * With no weights yet, which is enough for the rules and the formats.
   * @param {WebAssembly.Module} module
   */
  static async start(module) {
    /** @type {Outflank} */
    let outflank;
    /** @type {Record<string, Function>} */
    const known = {
      report: (/** @type {number} */ at) => outflank.#report(at),
      clock_time_get: (/** @type {unknown[]} */ ...parameters) =>
        outflank.#tellTime(Number(parameters.at(-1))),
    };
    /** @type {WebAssembly.Imports} */
    const imports = {};
    for (const { module: from, name } of WebAssembly.Module.imports(module))
      (imports[from] ??= {})[name] = known[name] ?? (() => NOT_SUPPORTED);
    const { exports } = await WebAssembly.instantiate(module, imports);
    outflank = new Outflank(/** @type {Exports} */ (/** @type {unknown} */ (exports)));
    return outflank;
  }

  /** @param {Exports} wasm */
  constructor(wasm) {
    this.#wasm = wasm;
    wasm._initialize();
  }

  /**
   * @param {number} part
   * @param {ArrayBuffer} bytes
   */
  addWeights(part, bytes) {
    const offset = part === 1 ? 0 : FIRST_WEIGHTS_BYTES + (part - 2) * TABLE_BYTES;
    this.#memory().set(new Uint8Array(bytes), this.#wasm.weights_address() + offset);
  }

  /**
   * Every record of a text or a file, in any format, up to the `most`. `players` and `tournaments`
   * are WTHOR's files of names, .JOU and .TRN.
   * @param {string | Uint8Array} input
   * @param {{side?: "X" | "O", encoding?: string, most?: number, players?: Uint8Array,
   *   tournaments?: Uint8Array}} options
   * @returns {(GoodRecord | BadRecord)[]}
   */
  read(input, { players = new Uint8Array(), tournaments = new Uint8Array(), ...options } = {}) {
    const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
    const sizes = { playersSize: players.length, tournamentsSize: tournaments.length };
    return this.#call({ operation: "read", most: 100000, ...options, ...sizes }, [
      players,
      tournaments,
      bytes,
    ]);
  }

  /**
   * @param {Game | string} game
   * @param {"obf" | "fen" | "hex" | "hex-msb" | "moves" | "ggf" | "pgn" | "sgf"} format
   * @returns {string}
   */
  write(game, format) {
    return this.#call({ operation: "write", text: textOf(game), format });
  }

  /**
   * @param {string} position
   * @returns {State}
   */
  state(position) {
    return this.#call({ operation: "state", text: position });
  }

  /**
   * @param {string} position
   * @param {Search & {window?: [number, number]}} options
   * @returns {Result}
   */
  solve(position, options = {}) {
    return this.#call({ ...options, operation: "solve", text: position });
  }

  /**
   * @param {string} position
   * @param {Search & {depth?: number, confidence?: number}} options
   * @returns {Estimation}
   */
  estimate(position, options = {}) {
    return this.#call({ ...options, operation: "estimate", text: position });
  }

  /**
   * Exact back to `empties`; with a time limit, the earlier moves are estimated. The `known`
   * steps of an earlier analysis are not searched again, except to prove an estimate.
   * @param {Game | string} game
   * @param {AnalysisOptions} options
   * @returns {Analysis}
   */
  analyze(game, options = {}) {
    return this.#call({ empties: 20, ...options, operation: "analyze", text: textOf(game) });
  }

  /**
   * @param {string} position
   * @param {number} depth
   */
  perft(position, depth) {
    return BigInt(this.#call({ operation: "perft", text: position, depth }));
  }

  /** @returns {number} */
  signature(portable = false) {
    return this.#call({ operation: "signature", portable });
  }

  #memory() {
    return new Uint8Array(this.#wasm.memory.buffer);
  }

  /** @param {number} at */
  #tellTime(at) {
    const nanoseconds = BigInt(Math.round(performance.now() * 1e6));
    new DataView(this.#wasm.memory.buffer).setBigUint64(at, nanoseconds, true);
    return 0;
  }

  /** @param {number} at */
  #parse(at) {
    const memory = this.#memory();
    return JSON.parse(new TextDecoder().decode(memory.subarray(at, memory.indexOf(0, at))));
  }

  /**
   * An exception must not unwind the C, so it cancels the call and is thrown after it.
   * @param {number} at
   */
  #report(at) {
    try {
      return this.#thrown.length === 0 && this.#progress?.(this.#parse(at)) !== false;
    } catch (error) {
      this.#thrown.push(error);
      return false;
    }
  }

  /**
   * @param {{operation: string, progress?: (report: any) => boolean | void, [name: string]: unknown}} request
   * @param {Uint8Array[]} files They are passed joined.
   */
  #call(request, files = []) {
    const text = new TextEncoder().encode(JSON.stringify(request) + "\0");
    const length = files.reduce((sum, file) => sum + file.length, 0);
    const at = this.#wasm.malloc(text.length + length);
    if (!at) throw new Error("out of memory");
    let end = at;
    for (const part of [text, ...files]) {
      this.#memory().set(part, end);
      end += part.length;
    }
    const outer = this.#progress;
    this.#progress = request.progress;
    const answer = this.#wasm.answer_request(at, at + text.length, length);
    this.#progress = outer;
    const reply = answer ? this.#parse(answer) : { error: "out of memory" };
    this.#wasm.free(answer);
    this.#wasm.free(at);
    if (this.#thrown.length) throw this.#thrown.pop();
    if ("error" in reply) throw new Error(reply.error);
    return reply.value;
  }
}
