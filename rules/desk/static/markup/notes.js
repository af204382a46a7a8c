// The book's own notes: where each is called, and which words are set apart as one.
import { element, menu } from "#review/widgets.js";
import { get, say } from "../api.js";
import { ask } from "../fields.js";
import { keys } from "../session.js";
import { change, proof, tool } from "../text.js";
import { arrived, markupOf } from "./shown.js";

const SIGN = /[*†‡§¶]+|[¹²³⁰⁴-⁹]+|[([][\p{L}\d]{1,2}[)\]]|(?<=\p{L}[.,;:!?]?)\d{1,2}(?=\W*$)/u;

const callsIn = (clause) => Object.values(markupOf(clause).words).flatMap((word) => word.calls);
const link = (id) => Object.assign(element("a", "", id), { href: `#text/${id}` });
const untie = (note) => change({ action: "untie-note", note });

async function tie() {
  const { id, text: was, words } = proof.passage;
  // The sign may stand as a word of its own, just after the cursor.
  const next = words[proof.range[1]]?.text.replace(/[.,;:!?]+$/, "");
  const [word, end] = next && next.match(SIGN)?.[0] === next ? [proof.range[1], proof.range[1] + 1] : proof.range;
  const { text } = words[end - 1];
  const { notes } = await get("notes-near", { clause: id });
  if (!notes.length) return say("There is no other clause to be the note.");
  const [call] = markupOf(proof.passage).words[end - 1]?.calls ?? [];
  const options = notes.map((note) => `${note.text} (${note.id})`.replace(/\s+/g, " "));
  const stray = call ? "" : (text.match(SIGN)?.[0] ?? "");
  const tied = notes.findIndex((note) => note.id === call?.note);
  const fields = {
    "The sign, as it is printed": { value: call?.sign || stray || (notes[0].text.match(/^[*†‡§¶]+/)?.[0] ?? "*") },
    "What this word has for the sign, if anything": { value: stray },
    "The clause that is the note": { options, value: options[Math.max(tied, 0)] },
  };
  ask(`${id} note`, `A note is called after « ${text} »`, fields, (sign, scanned, option) => {
    const note = notes[options.indexOf(option)]?.id ?? "";
    return change({ action: "tie-note", clause: id, was, word, end, note, sign, stray: scanned });
  });
  document.querySelector("dialog input").select();
}

export async function noteMenu() {
  await arrived();
  const [clause, [word, end]] = [proof.passage, proof.range];
  const { inset, host } = markupOf(clause);
  const onSelection = (action) => () => change({ action, word, end });
  const onAll = (action) => () => change({ action, word: 0, end: clause.words.length });
  const [call] = markupOf(clause).words[end - 1]?.calls ?? [];
  const hasInsetNear = proof.passages.some((one) => one !== clause && markupOf(one).inset);
  const choices = {
    "A note is called after this word…": tie,
    "Untie the note from this word": call && (() => untie(call.note)),
    "Untie this note from its sign": host && (() => untie(clause.id)),
    "Set the selected words apart as a note": onSelection("set-apart"),
    "Set this whole clause apart as a note": !inset && onAll("set-apart"),
    "Add the selected words to the note beside them": hasInsetNear && onSelection("add-to-note"),
    "Return the selected words to the running text": inset && onSelection("give-back"),
    "Return this whole note to the running text": inset && onAll("give-back"),
  };
  const offered = Object.keys(choices).filter((label) => choices[label]);
  menu("The book’s own notes", offered, (label) => keys.run(choices[label]));
}

/** For the panel: the notes that a clause calls, and where it is called itself. */
export function noteRows(clause) {
  const { host, sign, inset } = markupOf(clause);
  const row = (note, ...words) =>
    element(
      "p",
      "note-row",
      element("span", "", ...words),
      tool("Untie", () => untie(note)),
    );
  const isLoose = clause.kind === "note" && markupOf(clause).text && !host;
  return [
    ...callsIn(clause).map((call) => row(call.note, `${call.sign} calls `, link(call.note))),
    host && row(clause.id, `Called by ${sign} in `, link(host)),
    isLoose && element("p", "note-row", "No sign calls this note. Go to the word that does, and press a."),
    inset && element("p", "note-row", "It is set apart: the text goes on around it."),
  ].filter(Boolean);
}
