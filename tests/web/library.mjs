// The WebAssembly library in Node, from a copy outside the checkout.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import test from "node:test";

const root = new URL("../../", import.meta.url);
const folder = mkdtempSync(join(tmpdir(), "outflank-"));
cpSync(new URL("dist/web/wasm", root), folder, { recursive: true });
const outflank = await (await import(join(folder, "outflank.js"))).Outflank.load();
rmSync(folder, { recursive: true });

const START = "---------------------------OX------XO--------------------------- X";
const ffo = outflank.read(readFileSync(new URL("positions/ffo-40-49.obf", root)));

test("FFO 40 to 44 have their published scores, and lines that reach them", () => {
  [38, 0, 6, -12, -14].forEach((score, i) => {
    const result = outflank.solve(ffo[i].position);
    assert.deepEqual([result.status, result.score], ["exact", score]);
    let state = outflank.state(ffo[i].position);
    for (const move of result.pv) state = outflank.state(state.next[move]);
    assert.deepEqual([state.over, state.final_score * (-1) ** result.pv.length + 0], [true, score]);
  });
});

test("the smaller FFO positions and the edge cases have theirs too", () => {
  for (const name of ["ffo-1-19", "ffo-20-39", "edge-cases"]) {
    const text = readFileSync(new URL(`positions/${name}.obf`, root), "utf8");
    const cases = [...text.matchAll(/^([-XO]{64} [XO]); (?:\w+:)?([-+]?\d+);/gm)];
    assert.ok(cases.length > 5);
    for (const [, position, score] of cases)
      if (outflank.state(position).empties <= 22)
        assert.equal(outflank.solve(position).score, Number(score));
  }
});

test("perft and the node signature are the native ones", () => {
  const counts = [9, 10, 11, 12].map((depth) => outflank.perft(START, depth));
  assert.deepEqual(counts, [3005288n, 24571284n, 212258800n, 1939886636n]);
  const signature = Number(readFileSync(new URL("tests/signature", root), "utf8"));
  assert.deepEqual([outflank.signature(), outflank.signature(true)], [signature, signature]);
});

test("formats go both ways, and bad input has the reader's message", () => {
  const [game] = outflank.read(outflank.write("f5d6c3", "sgf"));
  assert.deepEqual([game.start, game.moves], [START, ["f5", "d6", "c3"]]);
  assert.deepEqual(outflank.read(Buffer.from("\ufefff5d6\n", "utf16le"))[0].moves, ["f5", "d6"]);
  assert.match(outflank.read("f5\nf5a1\n")[1].error, /a1.* illegal/);
  assert.throws(() => outflank.solve("f5a1"), /a1.* illegal/);
  assert.throws(() => outflank.solve(START, { window: [2, 0] }), /out of range/);
});

test("progress cancels, by its answer or by an exception", () => {
  assert.equal(outflank.solve(START, { progress: () => false }).status, "stopped");
  const progress = () => assert.fail("mine");
  assert.throws(() => outflank.estimate(START, { timeLimit: 100, progress }), /mine/);
  assert.equal(outflank.solve(ffo[0].position, { window: [-1, 1] }).status, "bound");
  assert.ok(Math.abs(outflank.estimate(START, { depth: 4 }).estimate) < 6);
});

test("an analysis reports its steps from the end", () => {
  const game = { start: ffo[0].position, moves: outflank.solve(ffo[0].position).pv };
  const plies = [];
  const progress = (report) => void ("step" in report && plies.push(report.ply));
  const { steps, first } = outflank.analyze(game, { empties: 10, progress });
  assert.deepEqual(plies, steps.map((_, i) => first + i).reverse());
  assert.ok(steps.every((step) => step.exact && !step.loss && Math.abs(step.value) === 38));
});

test("an analysis goes on from known steps, and can leave out the first moves", () => {
  const game = { start: ffo[0].position, moves: outflank.solve(ffo[0].position).pv };
  const { steps: known, first } = outflank.analyze(game, { empties: 10 });
  const plies = [];
  const progress = (report) => void ("step" in report && plies.push(report.ply));
  const { steps } = outflank.analyze(game, { fromMove: known[0].number - 1, known, progress });
  assert.deepEqual([steps.slice(plies.length), plies[0]], [known, first - 1]);
  assert.equal(steps[0].number, known[0].number - 1);
  assert.throws(() => outflank.analyze("f5d6", { known }), /out of range/);
});
