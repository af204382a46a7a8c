// Show styles, the signs of notes and tables in the text. Each word keeps its node and its letters.
import { element } from "#review/widgets.js";
import { session } from "../session.js";
import { proof } from "../text.js";
import { arrivalWatchers, markupOf } from "./shown.js";

function piece({ text, styles, signs }) {
  const node = element("span", styles.map((style) => `rb-${style}`).join(" "), text);
  const calls = signs.map((sign) => {
    const call = element("sup", "note-call");
    call.dataset.sign = sign;
    return call;
  });
  return [node, ...calls];
}

function showStyles() {
  for (const clause of proof.passages) {
    const { words, inset, host, sign } = markupOf(clause);
    clause.nodes.forEach((node, at) => {
      if (!words[at] && !node.firstElementChild) return;
      node.replaceChildren(...(words[at]?.pieces.flatMap(piece) ?? [clause.words[at].text]));
      const unclear = [...node.querySelectorAll(".rb-unclear")].at(-1);
      unclear?.after(element("span", "rb-doubt"));
      node.title = unclear ? "Marked as unclear: it cannot be read for certain" : "";
    });
    clause.node.dataset.sign = host ? sign : "";
    clause.row.classList.toggle("set-apart", Boolean(inset));
  }
}

/** The bars between cells are words too, so they stay, unseen, for the cursor to pass over. */
function layOut(clause) {
  const { node, nodes, words } = clause;
  if (words.some(({ text }) => text !== "|" && text.includes("|"))) return;
  const table = element("table", "cells");
  let cell = table.insertRow().insertCell();
  words.forEach(({ text, space }, at) => {
    nodes[at].classList.toggle("bar", text === "|");
    cell.append(nodes[at], " ");
    if (text === "|") cell = table.rows[table.rows.length - 1].insertCell();
    if (space.includes("\n")) cell = table.insertRow().insertCell();
  });
  node.replaceChildren(table);
}

session.watchers.push(() => {
  proof.passages.filter(({ kind }) => kind === "table").forEach(layOut);
  showStyles();
});
arrivalWatchers.push(showStyles);
