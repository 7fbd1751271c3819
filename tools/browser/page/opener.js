// Getting a game in: pasted, typed, dropped or chosen from a file.
import { add, byId, say } from "./dom.js";
import { titleOf } from "./review.js";
import { recall, remember } from "./storage.js";

/** @import {BadRecord, GoodRecord, Outflank} from "../wasm/outflank.js" */

const MOST_BYTES = 8 << 20;
const MOST_RECORDS = 5000;
const MOST_MESSAGES = 3;

/**
 * @param {Outflank} rules
 * @param {(record: GoodRecord) => void} open
 */
export function listenForGames(rules, open) {
  const text = /** @type {HTMLTextAreaElement} */ (byId("text"));
  const file = /** @type {HTMLInputElement} */ (byId("file"));
  const chooser = /** @type {HTMLSelectElement} */ (byId("games"));
  /** @type {GoodRecord[]} */
  let records = [];

  /** @type {(found: GoodRecord[], chosen: number) => void} */
  function list(found, chosen) {
    records = found;
    chooser.replaceChildren();
    records.forEach((record, i) =>
      add(
        chooser,
        "option",
        {},
        `${i + 1}. ${titleOf(record) || record.moves.slice(0, 12).join("") || "A position"}`,
      ),
    );
    chooser.selectedIndex = chosen;
    chooser.hidden = records.length < 2;
  }

  function choose() {
    remember("chosen", chooser.selectedIndex);
    open(records[chooser.selectedIndex]);
  }

  /** @param {string | Uint8Array} input */
  function read(input) {
    const all = rules.read(input, { most: MOST_RECORDS + 1 });
    const good = /** @type {GoodRecord[]} */ (all.filter((record) => !("error" in record)));
    const bad = /** @type {BadRecord[]} */ (all.filter((record) => "error" in record));
    const messages = bad.slice(0, MOST_MESSAGES).map(({ line, error }) => `Line ${line}: ${error}`);
    if (bad.length > MOST_MESSAGES)
      messages.push(`${bad.length - MOST_MESSAGES} more could not be read.`);
    if (all.length > MOST_RECORDS)
      messages.push(`Only the first ${MOST_RECORDS} records are read.`);
    say("error", all.length ? messages.join("\n") : "There is no game or position in that.");
    if (!good.length) return;
    list(good.slice(0, MOST_RECORDS), 0);
    remember("records", records);
    choose();
  }

  /** @param {File | undefined} chosen */
  async function readFile(chosen) {
    if (!chosen) return;
    if (chosen.size > MOST_BYTES) say("error", `${chosen.name} is larger than the limit of 8 MB.`);
    else read(new Uint8Array(await chosen.arrayBuffer()));
  }

  function readText() {
    remember("text", text.value);
    if (text.value.length > MOST_BYTES) say("error", "That is longer than the limit of 8 MB.");
    else read(text.value);
  }

  list(recall("records") ?? [], recall("chosen") ?? 0);
  text.value = recall("text") ?? "";
  text.addEventListener("input", () => remember("text", text.value));
  chooser.addEventListener("change", choose);
  byId("read").addEventListener("click", readText);
  file.addEventListener("change", () => readFile(file.files?.[0]).finally(() => (file.value = "")));
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    const dropped = event.dataTransfer?.files[0];
    if (dropped) return readFile(dropped);
    text.value = event.dataTransfer?.getData("text") ?? "";
    readText();
  });
  document.addEventListener("paste", (event) => {
    if (event.target === text) return;
    text.value = event.clipboardData?.getData("text") ?? "";
    readText();
  });
}
