// A clause's figures, among the text.
import { element } from "#review/widgets.js";
import { change, tool } from "../text.js";
import { token } from "../token.js";

function picture(clause, name) {
  if (name === "missing") return element("i", "", "The book has a figure here. Draw a box round it.");
  const own = `api/figure?${new URLSearchParams({ clause: clause.id, name, token })}`;
  return Object.assign(element("img"), {
    src: name.startsWith("http") ? name : own,
    alt: `The figure at ${clause.id}`,
  });
}

/** As on the site, a picture stands above its caption, and below any other clause. */
export function showFigures(clause) {
  const rows = clause.figures.map((figure) =>
    element(
      "p",
      "mark picture",
      picture(clause, figure),
      tool("Remove the figure", () => change({ action: "remove-figure", clause: clause.id, figure })),
    ),
  );
  clause.node[clause.kind === "figure" ? "before" : "after"](...rows);
}
