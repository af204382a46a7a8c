// What other printings have: for the clause under the cursor, and at a gap.
import { button, count, element } from "#review/widgets.js";
import { byId } from "./api.js";
import { mendVariant } from "./markup/false-variant.js";

const LESSER = { accidental: "accidental", misreading: "likely misreading" };
const opened = new Set();

function item(variant) {
  const { text, touches, siglum } = variant;
  const mend = button("", `Correct ${siglum}`, () => {
    byId("text").focus(); // the keys return there when the form closes
    mendVariant(variant);
  });
  return element("li", "", mend, text, touches.length > 0 && element("strong", "", ` ${touches.join(", ")}`));
}

const list = (variants) => element("ul", "", ...variants.map(item));

export function variantRows({ variants }) {
  if (!variants.length) return [];
  const of = (kind) => variants.filter((variant) => variant.kind === kind);
  const folded = Object.keys(LESSER)
    .filter((kind) => of(kind).length)
    .map((kind) => {
      const row = element("details", "", element("summary", "", count(of(kind).length, LESSER[kind])), list(of(kind)));
      row.open = opened.has(kind);
      row.ontoggle = () => opened[row.open ? "add" : "delete"](kind);
      return row;
    });
  return [element("h2", "", "Variants"), list(of("substantive")), ...folded];
}

export function suppliedRow({ siglum, text }) {
  const row = element("div", "supplied rb-variant", element("span", "rb-siglum", `printing ${siglum}`), ` ${text}`);
  row.tabIndex = 0; // it may need scrolling
  return row;
}
