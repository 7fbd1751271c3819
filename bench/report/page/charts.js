// Each chart is an SVG that carries its own title, unit, legend and colours, so that it can be
// pasted alone into an article.
import { add } from "./dom.js";

const WIDTH = 400;
const MARGIN = 12;
const FONT = "Arial, Helvetica, sans-serif";
const INK = "#1d1d1b";
const FAINT = "#5f5d58";

/**
 * @typedef {{ title: string, subtitle: string, notes: string[] }} Caption
 * @typedef {{ name: string, colour: string }} Key
 * @typedef {{ value: number, colour: string }} Part
 * @typedef {{ name: string, parts: Part[], figure: string, interval?: number[] | null }} Bar
 * @typedef {Key & { points: number[][] }} Curve
 */

/**
 * Breaks at spaces, or anywhere in a word that is too long for a line.
 * @param {string} text
 * @param {string} font
 * @param {number} width
 */
function wrap(text, font, width) {
  const ruler = /** @type {CanvasRenderingContext2D} */ (
    document.createElement("canvas").getContext("2d")
  );
  ruler.font = font;
  const fits = (/** @type {string} */ line) => ruler.measureText(line.trimEnd()).width <= width;
  const lines = [""];
  for (const word of text.split(/(?<= )/))
    for (const piece of fits(word) ? [word] : word)
      lines.push(...(fits(lines.at(-1) + piece) ? [lines.pop() + piece] : [piece]));
  return lines;
}

/** Drawn from the top down: `y` is how far it has come. */
class Chart {
  /**
   * @param {Element} parent
   * @param {Caption} caption
   */
  constructor(parent, caption) {
    this.caption = caption;
    this.figure = add(parent, "figure");
    this.svg = this.figure.appendChild(
      document.createElementNS("http://www.w3.org/2000/svg", "svg"),
    );
    this.y = 8;
    add(this.svg, "title", {}, `${caption.title}. ${caption.subtitle}`);
    add(this.svg, "rect", { width: "100%", height: "100%", fill: "#fff" });
    this.write(caption.title, { size: 15, weight: "bold" });
    this.write(caption.subtitle, { fill: FAINT });
    this.y += 6;
  }

  /** @param {string} text */
  write(text, { size = 12, weight = "normal", fill = INK, x = MARGIN } = {}) {
    for (const line of wrap(text, `${weight} ${size}px ${FONT}`, WIDTH - MARGIN - x)) {
      this.y += size + 3;
      add(this.svg, "text", { x, y: this.y, fill, "font-size": size, "font-weight": weight }, line);
    }
  }

  /**
   * @param {string | number} text
   * @param {number} x
   * @param {number} y
   */
  label(text, x, y, anchor = "start") {
    add(this.svg, "text", { x, y, fill: INK, "font-size": 12, "text-anchor": anchor }, text);
  }

  /** @param {Key[]} legend */
  finish(legend) {
    this.y += 4;
    for (const { name, colour } of legend) {
      add(this.svg, "rect", { x: MARGIN, y: this.y + 6, width: 10, height: 10, fill: colour });
      this.write(name, { x: MARGIN + 16 });
    }
    this.y += 4;
    for (const note of this.caption.notes) this.write(note, { size: 11, fill: FAINT });
    const height = this.y + MARGIN;
    const attributes = { viewBox: `0 0 ${WIDTH} ${height}`, width: WIDTH, height, role: "img" };
    for (const [name, value] of Object.entries({ ...attributes, "font-family": FONT }))
      this.svg.setAttribute(name, String(value));
    const markup = new XMLSerializer().serializeToString(this.svg);
    const href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(markup)}`;
    const download = `outflank-${this.caption.title.toLowerCase().replace(/\W+/g, "-")}.svg`;
    add(this.figure, "a", { href, download }, "Save this chart");
  }
}

/**
 * Bars from zero, each of one or more parts, with a whisker for any interval.
 * @param {Element} parent
 * @param {Caption} caption
 * @param {Bar[]} bars
 * @param {Key[]} legend
 */
export function drawBars(parent, caption, bars, legend = []) {
  const chart = new Chart(parent, caption);
  const end = (/** @type {Bar} */ bar) =>
    bar.interval?.[1] ?? bar.parts.reduce((sum, part) => sum + part.value, 0);
  const scale = (WIDTH - 2 * MARGIN - 72) / (Math.max(...bars.map(end)) || 1);
  for (const bar of bars) {
    chart.write(bar.name);
    const y = chart.y + 4;
    let x = MARGIN;
    for (const { value, colour } of bar.parts) {
      add(chart.svg, "rect", {
        class: "bar",
        x,
        y,
        width: value * scale,
        height: 12,
        fill: colour,
      });
      x += value * scale;
    }
    if (bar.interval) {
      const [low, high] = bar.interval.map((value) => MARGIN + value * scale);
      const d = `M${low} ${y + 2}v8m0 -4H${high}m0 -4v8`;
      add(chart.svg, "path", { d, stroke: INK, fill: "none" });
    }
    chart.label(bar.figure, MARGIN + end(bar) * scale + 6, y + 10.5);
    chart.y += 17;
  }
  chart.finish(legend);
}

/**
 * Speed-up by threads. Both axes double at each step, so the ideal is the diagonal.
 * @param {Element} parent
 * @param {Caption} caption
 * @param {Curve[]} curves
 */
export function drawSpeedups(parent, caption, curves) {
  const chart = new Chart(parent, caption);
  const powers = curves.flatMap((curve) => curve.points.flat()).map(Math.log2);
  const least = Math.floor(Math.min(0, ...powers));
  const most = Math.ceil(Math.max(1, ...powers));
  const [left, right, top, bottom] = [52, WIDTH - 24, chart.y + 12, chart.y + 212];
  const x = (/** @type {number} */ threads) => left + ((right - left) * Math.log2(threads)) / most;
  const y = (/** @type {number} */ speedup) =>
    bottom - ((bottom - top) * (Math.log2(speedup) - least)) / (most - least);
  for (let value = 2 ** least; value <= 2 ** most; value *= 2) {
    add(chart.svg, "path", { d: `M${left} ${y(value)}H${right}`, stroke: "#e2dfd8" });
    chart.label(`${value}×`, left - 6, y(value) + 4, "end");
    if (value >= 1) chart.label(value, x(value), bottom + 16, "middle");
  }
  chart.label("threads", (left + right) / 2, bottom + 30, "middle");
  const ideal = `M${left} ${y(1)}L${right} ${top}`;
  add(chart.svg, "path", { d: ideal, stroke: FAINT, "stroke-dasharray": "5 4" });
  for (const { colour, points } of curves) {
    const places = points.map(([threads, speedup]) => [x(threads), y(speedup)]);
    const line = { points: places.join(" "), stroke: colour, "stroke-width": 2, fill: "none" };
    add(chart.svg, "polyline", line);
    for (const [cx, cy] of places) add(chart.svg, "circle", { cx, cy, r: 3, fill: colour });
  }
  chart.y = bottom + 30;
  chart.finish(curves);
}
