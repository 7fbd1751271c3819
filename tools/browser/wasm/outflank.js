// The Outflank library, as WebAssembly. Its calls block, so a page uses remote.js instead.
// A position is any text that holds one, such as "BOARD SIDE" or the moves that reach it.

/** @typedef {{start: string, moves: string[]}} Game */
/**
 * @typedef {Game & {line: number, position: string, name: string, black_name: string,
 *   white_name: string, event: string, date: string}} GoodRecord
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
 * What is known of one position of a game. `loss` is that of the move played.
 * @typedef {{value: number, best: string | null, exact: boolean, line: string[],
 *   scores: Record<string, number>, loss: number, changes_result: boolean}} Verdict
 * @typedef {{first: number, decisive: number, steps: Verdict[], nodes: number, seconds: number}}
 *   Analysis `steps` starts at ply `first`; `decisive` is a ply, or -1.
 * @typedef {{ply: number, step: Verdict} | {empties: number, seconds: number}} AnalysisProgress
 * @typedef {{empties?: number, timeLimit?: number, allMoves?: boolean,
 *   progress?: (progress: AnalysisProgress) => boolean | void}} AnalysisOptions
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
  if (!response.ok) throw new Error(`cannot fetch ${name}: ${response.status}`);
  return response;
}

export async function fetchModule() {
  return WebAssembly.compile(await (await fetchBytes("outflank.wasm")).arrayBuffer());
}

/**
 * Without a part, the solves that need it are slow, and the estimates mean nothing.
 * @param {number} part
 */
export async function fetchWeights(part) {
  const { body } = await fetchBytes(`weights-${part}.dat`);
  return new Response(body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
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
   * Every record of a text or a file, in any format, up to the `most`.
   * @param {string | Uint8Array} input
   * @param {{side?: "X" | "O", encoding?: string, most?: number}} options
   * @returns {(GoodRecord | BadRecord)[]}
   */
  read(input, options = {}) {
    const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
    return this.#call({ operation: "read", most: 100000, ...options }, bytes);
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
   * Exact back to `empties`; with a time limit, the earlier moves are estimated.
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
   * @param {Uint8Array} bytes
   */
  #call(request, bytes = new Uint8Array()) {
    const text = new TextEncoder().encode(JSON.stringify(request) + "\0");
    const at = this.#wasm.malloc(text.length + bytes.length);
    if (!at) throw new Error("out of memory");
    this.#memory().set(text, at);
    this.#memory().set(bytes, at + text.length);
    const outer = this.#progress;
    this.#progress = request.progress;
    const answer = this.#wasm.answer_request(at, at + text.length, bytes.length);
    this.#progress = outer;
    const reply = answer ? this.#parse(answer) : { error: "out of memory" };
    this.#wasm.free(answer);
    this.#wasm.free(at);
    if (this.#thrown.length) throw this.#thrown.pop();
    if ("error" in reply) throw new Error(reply.error);
    return reply.value;
  }
}
