// The view in which each printed line, cut from the image, stands directly above its text.
import { svg } from "#review/imaging.js";
import { Kept } from "#review/widgets.js";
import { byId, say } from "../api.js";
import { aroundEachPage, cutOut, outline, spotOn } from "../scan.js";
import { session } from "../session.js";
import { cursorWatchers, pointed, refresh, selectedBoxes, tool } from "../text.js";

/** The mean width of a letter in the desk's type, in ems. The print is scaled to match it. */
const LETTER = 0.385;
const choices = new Kept("rulebook-desk-choices");
let isOn = Boolean(choices.get("lines"));

export const linesButton = Object.assign(tool("Lines", toggleLines, "v"), {
  id: "lines",
  title: "Show each printed line above its text",
  ariaPressed: `${isOn}`,
});

export async function toggleLines() {
  if (!session.view.page.images.length) return say("This page has no image.");
  isOn = !isOn;
  choices.set("lines", isOn);
  linesButton.ariaPressed = `${isOn}`;
  await refresh();
}

const isOnLine = (line, box) =>
  line[0] === box[0] && line[2] <= box[2] && box[4] <= line[4] && line[1] < box[3] && box[1] < line[3];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

function printedLine(page, line, emsToPixel) {
  const [number, left, top, right, bottom] = line;
  const pad = 0.2 / emsToPixel;
  const cut = cutOut(
    page,
    [number, left - pad, top - pad / 4, right + pad, bottom + pad / 4],
    "The printed line",
    svg("g", {}),
  );
  cut.classList.add("line");
  cut.style.width = `${(right - left + 2 * pad) * emsToPixel}em`;
  cut.onclick = (event) => {
    const { x, y } = spotOn(cut, event);
    pointed(number, x, y);
  };
  return Object.assign(cut, { line });
}

/** A word that is broken over two lines stands under the first. A table is shown whole. */
export function showLines(clause) {
  const { page } = session.view;
  if (!isOn || !clause.boxes.length) return;
  const boxed = clause.words.filter(({ boxes }) => boxes.length);
  const letters = sum(boxed.map(({ scanned }) => scanned.length + 1)) || 1;
  const emsToPixel = (LETTER * letters) / sum(clause.boxes.map((box) => box[3] - box[1]));
  const height = Math.max(...clause.boxes.map((box) => box[4] - box[2]));
  // Capitals and leaders are wide, and would otherwise come out too small to read.
  const cut = (box) => printedLine(page, box, Math.max(emsToPixel, 1.1 / height));
  if (clause.kind === "table") return clause.node.before(...aroundEachPage(clause.boxes).map(cut));
  const lines = clause.boxes.map(cut);
  let shown = 0;
  clause.words.forEach(({ boxes: [box] }, at) => {
    const reached = box ? clause.boxes.findIndex((line) => line[2] === box[2] && isOnLine(line, box)) + 1 : 0;
    if (reached <= shown) return;
    clause.nodes[at].before(...lines.slice(shown, reached));
    shown = reached;
  });
  clause.node.append(...lines.slice(shown));
  clause.node.classList.add("under-lines");
}

cursorWatchers.push(() => {
  const boxes = selectedBoxes();
  for (const cut of /** @type {Iterable<any>} */ (byId("text").querySelectorAll("svg.line"))) {
    const here = boxes.filter((box) => isOnLine(cut.line, box));
    cut.lastChild.replaceChildren(...here.map((box) => outline("word-box", box)));
  }
});
