"use strict";

// Names come from users' files, so text only ever goes in through textContent.
const byId = (id) => document.getElementById(id);
const games = JSON.parse(byId("data").textContent).games;
const COLOURS = { X: "Black", O: "White" };
const COLUMNS = "abcdefgh";

let game;
let at; // the step on the board

const signed = (score) => (score > 0 ? `+${score}` : `${score}`);
const shown = (step, score) => (step.exact ? "" : "~") + signed(score);
const blackLead = (step) => (step.side === "X" ? step.value : -step.value);
const severity = (step) => (step.changes_result ? "blunder" : step.loss ? "slip" : "");
const count = (step, disc) => step.board.split(disc).length - 1;

function add(parent, tag, attributes = {}, text = "") {
  const child = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) child.setAttribute(name, value);
  child.textContent = text;
  return parent.appendChild(child);
}

function titleOf(named) {
  if (!named.black_name && !named.white_name) return named.name || `Game ${named.index}`;
  return `${named.black_name || "?"} (Black) against ${named.white_name || "?"} (White)`;
}

function outcome(step) {
  const lead = blackLead(step);
  const result = lead ? `${lead > 0 ? "Black" : "White"} wins by ${Math.abs(lead)}` : "a draw";
  return step.exact ? result : `by estimate, ${result}`;
}

function summary() {
  const solved = game.steps.slice(game.first);
  const lost = (side) =>
    solved.reduce((sum, step) => sum + (step.side === side ? step.loss || 0 : 0), 0);
  const decisive = game.steps[game.decisive];
  return [
    `Perfect play from move ${solved[0].number}: ${outcome(solved[0])}.`,
    `Discs lost: Black ${lost("X")}, White ${lost("O")}.`,
    decisive
      ? `${decisive.exact ? "Decided" : "Probably decided"} at move ${decisive.number}, ` +
        `by ${COLOURS[decisive.side]}'s ${decisive.move}.`
      : "None of these moves changed the result.",
  ].join(" ");
}

function status(step) {
  const discs = `Black ${count(step, "X")}, White ${count(step, "O")}.`;
  const mover = COLOURS[step.side];
  if (step.over) return `${discs} The game is over: ${outcome(step)}.`;
  if (!step.move) return `${discs} The game stops with ${mover} to move: ${outcome(step)}.`;
  if (step.move === "pass") return `${discs} ${mover} must pass.`;
  const played = `${discs} Move ${step.number}: ${mover} plays ${step.move}`;
  if (!step.scores) return `${played}. Not analysed.`;
  const score = shown(step, step.scores[step.move]);
  if (!step.loss) return `${played} (${score}), a best move.`;
  const reply = game.steps[at + 1].line.join(" ");
  return (
    `${played} (${score}) and loses ${step.loss}${reply && ` to ${reply}`}. ` +
    `${step.best} gives ${shown(step, step.value)}: ${step.line.join(" ")}.`
  );
}

function drawSquare(board, step, name, disc, lastMove) {
  const square = add(board, "div", { class: "square", id: name, title: name });
  const score = step.scores?.[name];
  if (disc !== "-") add(square, "div", { class: `disc ${disc}${name === lastMove ? " last" : ""}` });
  if (score !== undefined) square.textContent = shown(step, score);
  square.classList.toggle("best", score !== undefined && score === step.value);
  square.classList.toggle("played", name === step.move);
}

function drawBoard(step) {
  const board = byId("board");
  const lastMove = game.steps.slice(0, at).filter((past) => past.move !== "pass").pop()?.move;
  board.replaceChildren();
  for (const label of ` ${COLUMNS}`) add(board, "div", { class: "label" }, label);
  for (let row = 0; row < 8; row++) {
    add(board, "div", { class: "label" }, row + 1);
    for (let column = 0; column < 8; column++)
      drawSquare(board, step, COLUMNS[column] + (row + 1), step.board[8 * row + column], lastMove);
  }
}

function drawGraph() {
  const graph = byId("graph");
  const solved = game.steps.slice(game.first);
  const top = 4 * Math.ceil(Math.max(4, ...solved.map((step) => Math.abs(step.value))) / 4);
  const width = 440 / solved.length;
  const x = (i) => 36 + (i + 0.5) * width;
  const y = (lead) => 88 - (76 * lead) / top;
  graph.replaceChildren();
  for (const lead of [top, top / 2, 0, -top / 2, -top]) {
    add(graph, "line", { x1: 36, x2: 476, y1: y(lead), y2: y(lead), class: lead ? "" : "zero" });
    add(graph, "text", { x: 30, y: y(lead) + 4, "text-anchor": "end" }, signed(lead));
  }
  const points = solved.map((step, i) => [x(i), y(blackLead(step))]);
  const estimated = solved.filter((step) => !step.exact).length;
  add(graph, "polyline", { points: points.slice(estimated).join(" ") });
  add(graph, "polyline", { points: points.slice(0, estimated + 1).join(" "), class: "estimated" });
  solved.forEach((step, i) => {
    if (step.loss)
      add(graph, "circle", { cx: x(i), cy: y(blackLead(step)), r: 4, class: severity(step) });
    if (step.move && step.move !== "pass" && step.number % 5 === 0)
      add(graph, "text", { x: x(i), y: 184, "text-anchor": "middle" }, step.number);
    const place = { x: x(i) - width / 2, y: 6, width, height: 164, "data-step": game.first + i };
    add(graph, "rect", place);
  });
}

function drawMoves() {
  byId("moves").replaceChildren();
  game.steps.forEach((step, index) => {
    if (step.loss === undefined) return;
    const row = add(byId("moves"), "tr", { class: severity(step), "data-step": index });
    const mistake = step.loss ? [`${step.best} ${shown(step, step.value)}`, step.loss] : ["", ""];
    const number = step.move === "pass" ? "" : step.number;
    const score = shown(step, step.value - step.loss);
    for (const cell of [number, COLOURS[step.side], step.move, score]) add(row, "td", {}, cell);
    for (const cell of mistake) add(row, "td", {}, cell);
  });
}

function showStep(index) {
  at = Math.max(0, Math.min(index, game.steps.length - 1));
  drawBoard(game.steps[at]);
  byId("status").textContent = status(game.steps[at]);
  for (const mark of document.querySelectorAll("[data-step]"))
    mark.classList.toggle("current", Number(mark.dataset.step) === at);
  const row = document.querySelector("tr.current");
  if (row) byId("scroller").scrollTop = row.offsetTop - byId("scroller").clientHeight / 2;
}

function showGame(index) {
  if (!games[index]) return;
  game = games[index];
  byId("games").selectedIndex = index;
  document.title = byId("title").textContent = titleOf(game);
  byId("details").textContent = [game.event, game.date].filter(Boolean).join(", ");
  byId("summary").textContent = summary();
  drawGraph();
  drawMoves();
  showStep(game.first);
}

function showMistake(direction) {
  let index = at + direction;
  while (game.steps[index] && !game.steps[index].loss) index += direction;
  if (game.steps[index]) showStep(index);
}

const ACTIONS = {
  ArrowLeft: () => showStep(at - 1),
  ArrowRight: () => showStep(at + 1),
  ArrowUp: () => showMistake(-1),
  ArrowDown: () => showMistake(1),
  Home: () => showStep(at > game.first ? game.first : 0),
  End: () => showStep(game.steps.length),
  p: () => showGame(games.indexOf(game) - 1),
  n: () => showGame(games.indexOf(game) + 1),
};

document.addEventListener("keydown", (event) => {
  const action = ACTIONS[event.key] ?? ACTIONS[event.key.toLowerCase()];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.target === byId("games") && !["ArrowLeft", "ArrowRight"].includes(event.key)) return;
  event.preventDefault();
  action();
});

document.addEventListener("click", (event) => {
  const chosen = event.target.closest("[data-step], [data-key]")?.dataset;
  if (chosen?.key) ACTIONS[chosen.key]();
  else if (chosen) showStep(Number(chosen.step));
});

for (const listed of games) add(byId("games"), "option", {}, `${listed.index}. ${titleOf(listed)}`);
byId("games").hidden = games.length < 2;
byId("games").addEventListener("change", (event) => showGame(event.target.selectedIndex));
showGame(0);
