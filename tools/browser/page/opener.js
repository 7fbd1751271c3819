// The Open screen, and the list of a file's games. Input is pasted, typed, dropped or chosen.
import { button, h } from "./dom.js";
import { keyOf, rules } from "./games.js";
import { changed } from "./job.js";
import { findLink } from "./link.js";
import { followLink, review, state } from "./state.js";
import { changeLarge } from "./storage.js";
import { detailsOf, titleOf } from "./words.js";

/** @import {View} from "./dom.js" */
/** @import {NamedGame} from "./games.js" */

const MOST_BYTES = 8 << 20;
const MOST_RECORDS = 5000;
const MOST_MESSAGES = 3;

/**
 * The files last given. WTHOR's lists of names may come before its games, or after.
 * @type {{games: Uint8Array[], players?: Uint8Array, tournaments?: Uint8Array}}
 */
const files = { games: [] };

/** @param {(string | Uint8Array)[]} inputs */
function read(inputs) {
  const { players, tournaments } = files;
  const all = inputs.flatMap((input) =>
    rules.read(input, { most: MOST_RECORDS + 1, players, tournaments }),
  );
  const good = all.slice(0, MOST_RECORDS).flatMap((record) => ("error" in record ? [] : [record]));
  const messages = all.flatMap((record) =>
    "error" in record ? `Line ${record.line}: ${record.error}` : [],
  );
  if (messages.length > MOST_MESSAGES)
    messages.splice(
      MOST_MESSAGES,
      Infinity,
      `${messages.length - MOST_MESSAGES} more could not be read.`,
    );
  if (all.length > MOST_RECORDS) messages.push(`Only the first ${MOST_RECORDS} records are read.`);
  if (!all.length) messages.push("There is no game or position in that.");
  if (good.length > 1) {
    const records = good.map((record, i) => ({ ...record, index: i + 1 }));
    Object.assign(state, { records, search: "" });
    changeLarge("records", () => records);
  }
  if (good.length) review(good.length > 1 ? state.records[0] : good[0]);
  if (good[0]?.note) messages.push(good[0].note);
  // The library ends some messages with advice on the command's options.
  state.error = messages.map((message) => message.split("; give --")[0]).join("\n");
}

/** @param {string} text */
export function openText(text) {
  const link = text.length <= MOST_BYTES && findLink(text);
  if (text.length > MOST_BYTES) state.error = "That is longer than the limit of 8 MB.";
  else if (link) followLink(link);
  else read([text]);
}

/** @param {File[]} chosen */
export async function openFiles(chosen) {
  try {
    const games = [];
    for (const file of chosen) {
      if (file.size > MOST_BYTES) throw new Error(`${file.name} is larger than the limit of 8 MB.`);
      const bytes = new Uint8Array(await file.arrayBuffer());
      if (/\.jou$/i.test(file.name)) files.players = bytes;
      else if (/\.trn$/i.test(file.name)) files.tournaments = bytes;
      else games.push(bytes);
    }
    if (games.length) files.games = games;
    if (files.games.length) read(files.games);
    else state.error = "Those are names. Now give the games, in a .wtb file.";
  } catch (error) {
    state.error = /** @type {Error} */ (error).message;
  }
  changed();
}

/** @param {string} text */
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** @param {NamedGame} record */
function isShown(record) {
  const { game } = state;
  if (game.index ? game.index !== record.index : game.black_name !== record.black_name)
    return false;
  return [keyOf(record), `${keyOf(record)}pass`].includes(keyOf(game));
}

function gamesView() {
  const { records } = state;
  const words = plain(state.search).split(/\s+/);
  const matches = records.flatMap((record, i) => {
    const title =
      titleOf({ ...record, index: 0 }) || record.moves.slice(0, 12).join("") || "A position";
    const label = `${i + 1}. ${[title, detailsOf(record)].filter(Boolean).join(", ")}`;
    return words.every((word) => plain(label).includes(word))
      ? [{ record, label, value: String(i) }]
      : [];
  });
  return h(
    "select",
    {
      id: "games",
      "aria-label": "Game of the file",
      value: matches.find(({ record }) => isShown(record))?.value ?? "",
      onchange: (/** @type {any} */ event) => review(records[event.target.value]),
    },
    h(
      "option",
      { value: "", disabled: true },
      `Choose from ${matches.length} of ${records.length} games`,
    ),
    matches.map(({ label, value }) => h("option", { value }, label)),
  );
}

/** @type {{of: unknown[], view: View}} A year's list is too long to make at every redraw. */
let list = { of: [], view: null };

export function chooserView() {
  if (state.records.length < 2) return null;
  const of = [state.records, state.search, state.game];
  if (of.some((part, i) => part !== list.of[i])) list = { of, view: gamesView() };
  const oninput = (/** @type {any} */ event) => (state.search = event.target.value);
  const label = "Search by player";
  return h(
    "div",
    { class: "chooser" },
    h("input", {
      id: "search",
      type: "search",
      placeholder: label,
      "aria-label": label,
      value: state.search,
      oninput,
    }),
    list.view,
  );
}

export function screen() {
  const oninput = (/** @type {any} */ event) => (state.text = event.target.value);
  const onchange = (/** @type {any} */ { target }) =>
    openFiles([...target.files]).finally(() => (target.value = ""));
  return {
    side: [
      h(
        "label",
        {},
        "Paste moves, a position, a link, PGN, GGF or SGF. Or drop files anywhere: give a WTHOR year with its .JOU and .TRN to see the names. Nothing leaves this browser.",
        h("textarea", {
          id: "text",
          rows: 4,
          spellcheck: "false",
          autocapitalize: "off",
          placeholder: "f5d6c3d3c4…",
          value: state.text,
          oninput,
        }),
      ),
      h(
        "div",
        { class: "row" },
        button("Review it", () => openText(state.text), { class: "main" }),
        h("input", {
          id: "file",
          type: "file",
          multiple: true,
          "aria-label": "Open files",
          onchange,
        }),
      ),
      chooserView(),
    ],
  };
}
