// Fills the page from its JSON document, which report.c writes.
import { add, byId } from "./dom.js";
import { drawBars, drawSpeedups } from "./charts.js";
import { describeMachine, drawTopology } from "./machine.js";

/**
 * @typedef {"single" | "team" | "multi" | "perft"} Kind
 * @typedef {Record<Kind, number | null> &
 *   { version: number, intervals: Record<Kind, number[] | null> }} Scores
 * @typedef {Record<"threads" | "repeats" | "seconds" | "nodes_per_second" | "efficiency", number> &
 *   Record<"spread" | "extra_nodes" | "idle" | "thread_speed", number | null>} Step
 * @typedef {{ threads: number, efficiency: number, text: string,
 *   shares: Record<string, number> }} Limit
 * @typedef {Record<"name" | "settings", string> &
 *   Record<"label" | "cpu" | "date" | "version" | "suite" | "cores_used", string | null> &
 *   { threads: number } & Record<"ok" | "complete" | "reference", boolean> &
 *   { warnings: string[], scores: Scores | null, scaling: Step[], limit: Limit | null }} Row
 * @typedef {object} Details
 * @property {import("./machine.js").Machine | null} machine
 * @property {import("./machine.js").Cpu[] | null} topology
 * @property {{ positions: number, known_answers: number } | null} suite
 * @property {{ name: string, seconds: number }[]} positions
 */

/** @type {{ results: Row[], details: Details | null }} */
const { results, details } = JSON.parse(byId("data").textContent ?? "");
const main = byId("results");

const FIRST_VERSION_IN_NODES = 3;
const MEANINGS = {
  single: "One thread",
  team: "All threads on one position",
  multi: "All threads, each on its own positions",
  perft: "All threads on arithmetic alone",
};
const COLOURS =
  "#4a90d9 #e8833a #3aa876 #d161a8 #c2a926 #35b3c4 #9d78e0 #9a8f80 #e05c5c #7cab3c #5a6fb0 #b0713c".split(
    " ",
  );
const SHARES = {
  useful: { name: "Useful work", colour: "#2563b0" },
  extra_nodes: { name: "Extra nodes: search that one thread would skip", colour: "#e0912f" },
  slower_threads: { name: "Slower threads: shared cores, clocks, memory", colour: "#8f6bb8" },
  idle: { name: "Idle: waiting for work", colour: "#b3afa5" },
};

/**
 * To three digits, as the terminal has it.
 * @param {number} count
 */
function abbreviated(count) {
  let unit = 0;
  for (; count >= 999.5; unit++) count /= 1000;
  return unit ? `${count.toPrecision(3)} ${"kMGTPE"[unit - 1]}` : count.toFixed(0);
}

const percent = (/** @type {number | null} */ share) =>
  share === null ? "-" : `${(100 * share).toFixed(1)}%`;
const duration = (/** @type {number} */ seconds) => `${Number(seconds.toPrecision(3))} s`;
const speedupOf = (/** @type {Step | Limit} */ step) => step.efficiency * step.threads;
const colourOf = (/** @type {Row} */ row) => COLOURS[results.indexOf(row) % COLOURS.length];

/** What a reader must know before trusting the row. @param {Row} row */
const warningsOf = (row) => [
  ...row.warnings,
  ...(row.complete ? [] : ["the suite or the run was cut short"]),
];

/** Its name in a chart. @param {Row} row */
const markedName = (row) => row.name + (warningsOf(row).length ? " *" : "");

/** @param {number} count */
const threadsText = (count) => `${count} thread${count === 1 ? "" : "s"}`;

/** Results share a section, and so charts, only if this is the same. @param {Row} row */
const versionOf = (row) =>
  row.scores ? `scores of version ${row.scores.version}` : `release ${row.version}, without scores`;

/** @param {Row[]} rows */
const kindsOf = (rows) =>
  /** @type {Kind[]} */ (Object.keys(MEANINGS)).filter((kind) =>
    rows.some((row) => row.scores?.[kind]),
  );

/**
 * @param {Row} row
 * @param {Kind} kind
 */
function describeScore({ scores }, kind) {
  const value = scores?.[kind] ?? 0;
  const interval = scores?.intervals[kind];
  const old = (scores?.version ?? 0) < FIRST_VERSION_IN_NODES;
  return {
    value,
    interval,
    figure: value ? (old ? value.toLocaleString("en") : abbreviated(value)) : "-",
    range: interval?.map(abbreviated).join(" to ") ?? "",
    unit: old ? "points" : kind === "perft" ? "leaves a second" : "useful nodes a second",
    meaning: old && kind === "multi" ? "All threads" : MEANINGS[kind],
  };
}

/**
 * @param {Row[]} rows
 * @param {string} title
 * @param {string} subtitle
 * @param {string[]} keys
 */
function captionFor(rows, title, subtitle, ...keys) {
  const warned = rows.filter((row) => warningsOf(row).length);
  const notes = [
    ...keys,
    ...warned.map((row) => `* ${row.name}: ${warningsOf(row).join("; ")}.`),
    `Outflank benchmark (exact search of Othello), ${versionOf(rows[0])}.`,
  ];
  return { title, subtitle, notes };
}

/**
 * @param {Element} parent
 * @param {Row[]} rows
 * @param {string} title
 * @param {[name: string, row: Row, kind: Kind][]} entries
 */
function chartScores(parent, rows, title, entries) {
  const bars = entries.map(([name, row, kind]) => {
    const score = describeScore(row, kind);
    return { ...score, name, parts: [{ value: score.value, colour: colourOf(row) }] };
  });
  const key = bars[0].interval ? ["A whisker spans where 95% of reruns should fall."] : [];
  const subtitle = `In ${bars[0].unit}. Higher is better.`;
  drawBars(parent, captionFor(rows, title, subtitle, ...key), bars);
}

/**
 * @param {Element} parent
 * @param {Row[]} rows
 */
function chartEachScore(parent, rows) {
  for (const kind of kindsOf(rows)) {
    const scored = rows.filter((row) => row.scores?.[kind]);
    scored.sort((a, b) => describeScore(b, kind).value - describeScore(a, kind).value);
    const title = `${describeScore(scored[0], kind).meaning} (${kind})`;
    const name = (/** @type {Row} */ row) =>
      kind === "single" ? markedName(row) : `${markedName(row)}, ${threadsText(row.threads)}`;
    chartScores(
      parent,
      scored,
      title,
      scored.map((row) => [name(row), row, kind]),
    );
  }
}

/**
 * A lone result's scores share a chart, as far as they share a unit.
 * @param {Element} parent
 * @param {Row} row
 */
function chartLoneScores(parent, row) {
  const kinds = kindsOf([row]).filter((kind) => kind !== "perft");
  const name = (/** @type {Kind} */ kind) => `${describeScore(row, kind).meaning} (${kind})`;
  if (kinds.length)
    chartScores(
      parent,
      [row],
      `${markedName(row)}, ${threadsText(row.threads)}`,
      kinds.map((kind) => [name(kind), row, kind]),
    );
}

/**
 * @param {Element} parent
 * @param {Row[]} all
 */
function chartScaling(parent, all) {
  const rows = all.filter((row) => row.limit);
  if (!rows.length) return;
  const limitOf = (/** @type {Row} */ row) => /** @type {Limit} */ (row.limit);
  const source = (/** @type {Row} */ row) =>
    `on ${limitOf(row).threads} threads, by ${row.scaling.length > 1 ? row.suite : "the scores"}`;
  const bars = rows.map((row) => ({
    name: `${markedName(row)}, ${source(row)}`,
    figure: percent(limitOf(row).efficiency),
    parts: Object.entries(SHARES).map(([name, key]) => ({
      ...key,
      value: limitOf(row).shares[name],
    })),
  }));
  const shares = "Shares of all their time. The figure is the efficiency: higher is better.";
  drawBars(
    parent,
    captionFor(rows, "Where the threads' time goes", shares),
    bars,
    Object.values(SHARES),
  );

  if (rows.every((row) => row.scaling.length < 2)) return;
  const curves = rows.map((row) => ({
    name: `${markedName(row)}: ${speedupOf(limitOf(row)).toFixed(2)}× ${source(row)}`,
    colour: colourOf(row),
    points:
      row.scaling.length > 1
        ? row.scaling.map((step) => [step.threads, speedupOf(step)])
        : [
            [1, 1],
            [limitOf(row).threads, speedupOf(limitOf(row))],
          ],
  }));
  const times = "Times as fast as one thread. Higher is better.";
  const ideal = "The dashed line is perfect scaling.";
  drawSpeedups(parent, captionFor(rows, "Speed-up by threads", times, ideal), curves);
}

/**
 * Returns a function that adds a row of cells, each with a figure and a note, and returns the first
 * cell. On a narrow screen each cell names its own column.
 * @param {string} first
 * @param {string[][]} columns each a name and a note
 */
function addTable(first, columns) {
  const table = add(main, "table");
  const heading = add(add(table, "thead"), "tr");
  for (const [name, note] of [[first], ...columns])
    add(add(heading, "th", {}, name), "small", {}, note);
  const body = add(table, "tbody");
  return (/** @type {string[][]} */ cells) => {
    const row = add(body, "tr");
    const firstCell = add(row, "td");
    for (const [index, [figure, note]] of cells.entries())
      add(add(row, "td", { "data-column": columns[index].join(", ") }, figure), "small", {}, note);
    return firstCell;
  };
}

/**
 * @param {Element} parent
 * @param {Row} row
 */
function describeRow(parent, row) {
  const origin = row.reference ? "ships with Outflank" : null;
  const facts = [
    row.label && row.cpu,
    row.settings,
    row.cores_used,
    row.date?.slice(0, 10),
    origin,
  ];
  add(parent, "small", {}, facts.filter(Boolean).join("; "));
  for (const warning of warningsOf(row))
    add(parent, "small", { class: "warning" }, `Warning: ${warning}.`);
}

/** @param {Row[]} rows */
function tabulate(rows) {
  const kinds = kindsOf(rows);
  if (rows.some((row) => describeScore(row, "single").interval))
    add(main, "p", {}, "Higher scores are better. Under each is where 95% of reruns should fall.");
  const addRow = addTable("Result", [
    ...kinds.map((kind) => [kind, describeScore(rows[0], kind).unit.replace(" a second", "/s")]),
    ["efficiency", "higher is better"],
    ["suite's time", "lower is better"],
  ]);
  for (const row of rows) {
    const scores = kinds.map((kind) => describeScore(row, kind));
    const most = row.scaling.at(-1);
    const cell = addRow([
      ...scores.map(({ figure, range }) => [figure, range]),
      [percent(row.limit?.efficiency ?? null)],
      most ? [duration(most.seconds), row.suite ?? ""] : ["-"],
    ]);
    add(cell, "b", {}, row.name);
    describeRow(cell, row);
  }
}

/** @param {Row} row */
function tabulateSteps(row) {
  const names = [
    "time",
    "spread",
    "nodes a second",
    "speed-up",
    "efficiency",
    "extra nodes",
    "idle",
    "thread speed",
  ];
  const addRow = addTable(
    "Threads",
    names.map((name) => [name]),
  );
  for (const step of row.scaling) {
    const figures = [
      duration(step.seconds),
      percent(step.spread),
      abbreviated(step.nodes_per_second),
      `${speedupOf(step).toFixed(2)}×`,
      ...[step.efficiency, step.extra_nodes, step.idle, step.thread_speed].map(percent),
    ];
    const cell = addRow(figures.map((figure) => [figure]));
    add(cell, "b", {}, threadsText(step.threads));
    add(cell, "small", {}, step.repeats === 1 ? "one run" : `median of ${step.repeats} runs`);
  }
}

/**
 * @param {Row} row
 * @param {Details} details
 */
function showSuite(row, { suite, positions }) {
  const most = row.scaling.at(-1);
  if (!suite || !most) return;
  add(main, "h2", {}, `The suite ${row.suite}`);
  add(
    main,
    "p",
    {},
    `Of its ${suite.positions} answers, ${suite.known_answers} were known beforehand.`,
  );
  tabulateSteps(row);
  const bars = positions.map(({ name, seconds }) => ({
    name: `Position ${name}`,
    figure: duration(seconds),
    parts: [{ value: seconds, colour: colourOf(row) }],
  }));
  const subtitle = `${markedName(row)}, ${threadsText(most.threads)}. In seconds. Lower is better.`;
  const cut =
    positions.length < suite.positions
      ? [`The first ${positions.length} of ${suite.positions}.`]
      : [];
  const caption = captionFor([row], `Time for each position of ${row.suite}`, subtitle, ...cut);
  drawBars(add(main, "div", { class: "charts" }), caption, bars);
}

/** @param {Row} row */
function showLone(row) {
  document.title = byId("title").textContent = `Outflank benchmark: ${row.name}`;
  describeRow(add(main, "p"), row);
  if (!row.ok) add(main, "p", { class: "wrong" }, "Some answers were WRONG, so there is no score.");
  if (row.scores) add(main, "h2", {}, `Scores of version ${row.scores.version}: higher is better`);
  const cards = add(main, "div", { class: "cards" });
  for (const kind of kindsOf([row])) {
    const { meaning, figure, unit, range } = describeScore(row, kind);
    const card = add(cards, "div", {}, kind);
    add(card, "b", {}, figure);
    add(card, "div", {}, unit);
    add(card, "small", {}, `${meaning}.${range && ` 95% of reruns: ${range}.`}`);
  }
  const charts = add(main, "div", { class: "charts" });
  chartLoneScores(charts, row);
  chartScaling(charts, [row]);
  if (row.limit) add(main, "p", {}, row.limit.text);
  if (!details) return;
  showSuite(row, details);
  add(main, "h2", {}, "The machine");
  if (details.machine) describeMachine(main, details.machine);
  if (details.topology?.length) drawTopology(main, details.topology);
}

function showSideBySide() {
  const newestFirst = results.toSorted(
    (a, b) => (b.scores?.version ?? 0) - (a.scores?.version ?? 0),
  );
  for (const version of new Set(newestFirst.map(versionOf))) {
    const rows = results.filter((row) => versionOf(row) === version);
    add(main, "h2", {}, version[0].toUpperCase() + version.slice(1));
    const charts = add(main, "div", { class: "charts" });
    chartEachScore(charts, rows);
    chartScaling(charts, rows);
    tabulate(rows);
  }
}

if (results.length === 1) showLone(results[0]);
else showSideBySide();
