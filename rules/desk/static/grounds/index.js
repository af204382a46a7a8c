// Witnesses, conjectures, readings and the book's examples: beside the clause in hand, and all together.
import { textOf } from "#review/proof.js";
import { button, element } from "#review/widgets.js";
import { byId } from "../api.js";
import { addCommands } from "../commands.js";
import { VIEWS } from "../overview.js";
import { keys } from "../session.js";
import { cursorWatchers, proof, tool } from "../text.js";
import { card } from "./cards.js";
import { hint } from "./controls.js";
import { aOrAn, KINDS, openForm } from "./form.js";
import { reload, store } from "./store.js";

const KEYS = { witness: "W", conjecture: "C", reading: "R", example: "B" };
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const near = element("div", "grounds");
const everything = element("div", "all-grounds");
let inHand = "";

function addHere(kind) {
  const clause = proof.passage.id;
  const words = proof.selected.length > 1 ? textOf(proof.selected) : "";
  const start = kind === "example" ? { clause, words } : { near: clause };
  return openForm({ kind, section: clause.split(".")[0], clause, start });
}

/** A button that had the focus is gone, so the one in its place takes it. */
function refill(node, children, otherwise) {
  const buttons = () => [...node.querySelectorAll("button")];
  const at = buttons().indexOf(document.activeElement);
  node.replaceChildren(...children);
  if (at >= 0) otherwise(buttons()[at]);
}

function drawNear() {
  const cards = store.listing.records.filter(({ clause }) => clause && clause === inHand).map((record) => card(record));
  refill(near, cards, () => proof.focus());
}

function sectionOf({ id, title, first }) {
  const records = store.listing.records.filter(({ section }) => section === id);
  const link = (clause) => clause && Object.assign(element("a", "", clause), { href: `#text/${clause}` });
  const add = (kind) => button("", `Add ${aOrAn(kind)}`, () => keys.run(() => openForm({ kind, section: id })));
  const kinds = Object.keys(KINDS).filter((kind) => first || kind !== "example");
  return element(
    "section",
    "",
    element("h3", "", title),
    element("p", "proof-buttons", ...kinds.map(add)),
    element("div", "grounds", ...records.map((record) => card(record, link(record.clause)))),
  );
}

const drawAll = () =>
  refill(everything, store.listing.sections.map(sectionOf), (heir) => heir?.focus({ preventScroll: true }));

VIEWS.grounds = async () => {
  await reload();
  drawAll();
  return [
    element("h2", "", "Witnesses, conjectures, readings and examples"),
    ...Object.values(KINDS).map(({ about }) => hint(about)),
    everything,
  ];
};

addCommands(
  "Where the text is silent or doubtful",
  Object.entries(KEYS).map(([kind, key]) => [[key], `Add ${aOrAn(kind)}`, () => addHere(kind)]),
);
byId("grounds-near").append(
  element("h2", "", "Readings and examples"),
  near,
  element(
    "p",
    "adding proof-buttons",
    ...Object.entries(KEYS).map(([kind, key]) => tool(capital(kind), () => keys.perform(key), key)),
  ),
);
cursorWatchers.push(({ id }) => {
  if (id === inHand) return;
  inHand = id;
  drawNear();
});
store.watchers.push(() => {
  drawNear();
  if (everything.checkVisibility()) drawAll();
});
