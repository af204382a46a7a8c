// What the keys do to a clause.
/** @import { Command } from "#review/keys.js" */
import { textOf } from "#review/proof.js";
import { core, menu } from "#review/widgets.js";
import { byId, say } from "./api.js";
import { ask, over } from "./fields.js";
import { KINDS, takeStepOfCode } from "./panel.js";
import { keys, session } from "./session.js";
import { change, open, proof, tool } from "./text.js";

const LABELS = ["running head", "page number", "signature", "catchword", "stamp", "ornament", "noise"];
const word = () => core(textOf(proof.selected));

async function readAndGoOn() {
  if (proof.passage.draft) await change({ action: "read", value: true });
  if (proof.passage !== proof.passages.at(-1) || session.view.page.next) return proof.leap(1);
  say(
    session.view.unread
      ? `The end of this source; ${session.view.unread} unread.`
      : "Every clause of this source is read.",
  );
}

const markUnread = () => change({ action: "read", value: false });

function retypeClause() {
  const { id, text } = proof.passage;
  const caret = proof.passage.words
    .slice(0, proof.range[0])
    .map((one) => one.text + one.space)
    .join("").length;
  const save = over(text, (was, value) => change({ action: "retype", clause: id, was, value }));
  let isRead = false;
  ask(`${id} text`, "Retype the clause", { "Ctrl+Enter also marks it read": { value: text, long: true } }, (value) =>
    save(value).then(() => isRead && readAndGoOn()),
  );
  const field = Object.assign(/** @type {Found} */ (document.activeElement), { spellcheck: false, rows: 6 });
  field.setSelectionRange(caret, caret);
  field.onkeydown = (event) => {
    isRead = event.ctrlKey || event.metaKey;
  };
}

async function teach() {
  const [, end] = proof.range;
  await change({ action: "teach", word: word() });
  const next = proof.passage.words.findIndex((one, at) => at >= end && one.doubt);
  if (next >= 0) proof.go(proof.passage.id, next);
}

async function join() {
  const seam = proof.passage.words.length;
  await change({ action: "join" });
  const doubt = proof.passage.words.findIndex((one) => one.doubt);
  proof.go(proof.passage.id, doubt < 0 ? seam : doubt);
}

/** The first half stays in hand, since it has yet to be marked read. */
async function split() {
  const { id, draft } = proof.passage;
  await change({ action: "split", word: proof.range[0] });
  if (draft) await open({ clause: id });
}

function markFurniture(first, end) {
  menu(`What is « ${textOf(proof.passage.words.slice(first, end)).slice(0, 60)} »?`, LABELS, (value) =>
    keys.run(() => change({ action: "furniture", word: first, end, value })),
  );
}

function markGap() {
  const options = ["before this clause", "after this clause"];
  const fields = { "What is lost": { long: true }, Where: { options, value: options[proof.range[0] ? 1 : 0] } };
  ask(`${proof.passage.id} gap`, "Mark a gap", fields, (value, side) =>
    change({ action: "gap", value, before: side === options[0] }),
  );
}

function startSection() {
  const { id } = proof.passage;
  ask(
    `${id} section`,
    "Start a section here",
    { "Its name, for this clause and the rest of its section": { value: id.split(".")[0] } },
    (value) => change({ action: "section", clause: id, value }),
  );
}

function define() {
  const { id } = proof.passage;
  ask(`${id} term`, "Add to the glossary", { Term: { value: word() }, Meaning: { long: true } }, (term, meaning) =>
    change({ action: "define", term, meaning, grounds: id }),
  );
}

function edit(name) {
  const field = byId(name);
  field.closest("label").hidden = false;
  field.focus();
  field.setSelectionRange(
    name === "id" ? field.value.indexOf(".") + 1 : name === "page" ? 0 : field.value.length,
    field.value.length,
  );
}

const setKind = (value) => keys.run(() => change({ action: "kind", was: proof.passage.kind, value }));

// Those with a fourth item have a button too.
/** @type {Record<string, Command[]>} */
const GROUPS = {
  Proofread: [
    [["Enter"], "Mark the clause read, and go on", readAndGoOn],
    [["m"], "Mark it unread", markUnread],
    [["E"], "Retype the whole clause", retypeClause, "Retype all"],
    [["w"], "Teach the word as right", teach, "Teach word"],
  ],
  Cut: [
    [["s"], "Split before the word", split, "Split"],
    [["j"], "Join the next clause to this", join, "Join"],
    [
      ["<"],
      "Start the clause at the word",
      () => change({ action: "start-here", word: proof.range[0] }).then(() => proof.go(proof.passage.id, 0)),
      "Start here",
    ],
    [[">"], "End the clause at the word", () => change({ action: "end-here", word: proof.range[1] - 1 }), "End here"],
    [["f"], "Mark the selected words as furniture", () => markFurniture(...proof.range), "Furniture"],
    [["F"], "Mark the whole clause as furniture", () => markFurniture(0, proof.passage.words.length)],
    [
      ["X"],
      "Mark the whole clause as noise",
      () => change({ action: "furniture", word: 0, end: proof.passage.words.length, value: "noise" }),
    ],
    [["g"], "Mark a gap", markGap, "Gap"],
    [["c"], "Start a section here", startSection, "Section"],
  ],
  Annotate: [
    [["k"], "Kind", () => menu("What kind of clause is it?", KINDS, setKind)],
    [["i"], "Id", () => edit("id")],
    [["p"], "Page", () => edit("page")],
    [["t"], "Translation", () => edit("translation")],
    [["o"], "Notes", () => edit("notes")],
    [["d"], "Define the word in the glossary", define, "Define"],
    [["x"], "Start its function, or take the next step", takeStepOfCode],
  ],
};

/** Keys that act on the clause under the cursor. @param {Command[]} commands */
export function addCommands(group, commands) {
  keys.add(
    group,
    commands.map(([names, label, work]) => [names, label, () => proof.passage && work()]),
  );
  byId("tools").append(
    ...commands.filter((command) => command[3]).map(([[key], , work, label]) => tool(label, work, key)),
  );
}

for (const [group, commands] of Object.entries(GROUPS)) addCommands(group, commands);
byId("kind").onchange = () => setKind(byId("kind").value);
