// Tables, notes, emphasis and unclear words, and other printings' false variants.
import { element, menu } from "#review/widgets.js";
import { byId, say } from "../api.js";
import { addCommands } from "../commands.js";
import { keys } from "../session.js";
import { change, proof, tool } from "../text.js";
import "./decoration.js";
import { mendVariant } from "./false-variant.js";
import { editTable } from "./grid.js";
import { noteMenu, noteRows } from "./notes.js";
import { markupWatchers } from "./shown.js";

const STYLES = { "small capitals": "small-capitals", bold: "bold", superscript: "superscript", italic: "italic" };

/** The words stay selected, so that the same key takes the style off again. */
async function toggle(value) {
  const [{ id }, [word, end]] = [proof.passage, proof.range];
  await change({ action: "style", word, end, value });
  proof.go(id, end - 1, word);
}

const pickStyle = () =>
  menu("Put a style on, or take it off", Object.keys(STYLES), (name) => keys.run(() => toggle(STYLES[name])));

function mendNearestVariant() {
  const { words, variants } = /** @type {any} */ (proof.passage);
  const lengthTo = (end) => words.slice(0, end).flatMap((word) => [...word.text, ...word.space]).length;
  const [from, to] = proof.range.map(lengthTo);
  const variant =
    variants.find(({ at, end }) => at < to && from < Math.max(end, at + 1)) ??
    variants.find(({ kind }) => kind === "substantive") ??
    variants[0];
  return variant ? mendVariant(variant) : say("No other printing differs from this clause.");
}

addCommands("Mark up", [
  [["I"], "Italics, on or off", () => toggle("italic"), "Italics"],
  [["S"], "Small capitals and other styles", pickStyle, "Style"],
  [["q"], "Unclear words, on or off", () => toggle("unclear"), "Unclear"],
  [["T"], "Edit the cells of a table, or make one", editTable, "Table"],
  [["a"], "The book’s own notes", noteMenu, "Footnote"],
  [["y"], "Correct another printing at a variant", mendNearestVariant],
]);
markupWatchers.push((clause) =>
  byId("markup").replaceChildren(
    ...noteRows(clause),
    clause.kind === "table" ? element("p", "", tool("Edit the cells", editTable, "T")) : "",
  ),
);
