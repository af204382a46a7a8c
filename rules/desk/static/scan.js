// The page beside the text: its image with the cursor on it, or else the raw text.
import { svg } from "#review/imaging.js";
import { element } from "#review/widgets.js";
import { byId, imageAddress } from "./api.js";

const pane = byId("scan");
let shown = { name: "", sheets: new Map() };

const picture = (page, { number, url, width, height }) =>
  svg("image", { href: url || imageAddress(page.source, number), width, height, preserveAspectRatio: "none" });

export function outline(className, [, left, top, right, bottom]) {
  const pad = (bottom - top) / 8;
  const [width, height] = [right - left + 2 * pad, bottom - top + 2 * pad];
  return svg("rect", { class: className, x: left - pad, y: top - pad, width, height, rx: pad / 2 });
}

/** Where an event is on an image, in the page's pixels. */
export const spotOn = (sheet, { clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(sheet.getScreenCTM().inverse());

/** `pointed` is told of a click on an image: its number, and the spot in its pixels. */
export function showScan(page, pointed) {
  const name = JSON.stringify([page.source, page.images]);
  byId("page-tools").hidden = !page.images.length;
  if (!page.images.length) shown = { name: "", sheets: new Map() };
  if (name === shown.name || !page.images.length) return;
  shown = { name, sheets: new Map() };
  pane.replaceChildren(
    ...page.images.map((image) => {
      const marks = svg("g", {});
      const sheet = svg(
        "svg",
        {
          class: "leaf",
          viewBox: `0 0 ${image.width} ${image.height}`,
          "data-number": image.number,
          role: "img",
          "aria-label": `Image ${image.number}`,
        },
        picture(page, image),
        marks,
      );
      sheet.onclick = (event) => {
        const { x, y } = spotOn(sheet, event);
        pointed(image.number, x, y);
      };
      shown.sheets.set(image.number, marks);
      return sheet;
    }),
  );
  pane.scrollTop = 0;
}

/** Show the clause and the words in hand. A page may have none. */
export function follow(page, inHand, words) {
  const clause = inHand ?? { boxes: [], start: page.scan.start, end: page.scan.start };
  if (page.images.length) {
    for (const [number, marks] of shown.sheets) {
      const here = (className, boxes) => boxes.filter(([on]) => on === number).map((box) => outline(className, box));
      marks.replaceChildren(
        ...here("clause-box", clause.boxes),
        ...here(
          "word-box",
          words.flatMap((word) => word.boxes),
        ),
      );
    }
  } else {
    const letters = [...page.scan.text];
    const part = (start, end) =>
      letters
        .slice(Math.max(start - page.scan.start, 0), end - page.scan.start)
        .join("")
        .replaceAll("\f", "\n");
    const [start, end] = [words[0]?.span[0] ?? clause.start, words.at(-1)?.span[1] ?? clause.start];
    pane.replaceChildren(
      element("p", "caption", "The raw text. This source has no image here."),
      element(
        "div",
        "leaf raw",
        part(0, clause.start).trimStart(),
        element(
          "span",
          "clause-box",
          part(clause.start, start),
          inHand && element("mark", "word-box", part(start, end)),
          part(end, clause.end),
        ),
        part(clause.end, Infinity),
      ),
    );
  }
  centre(pane.querySelector(".word-box") ?? pane.querySelector(".clause-box"));
}

/** The page moves only when the cursor nears its edge. */
export function centre(node) {
  if (!node) return;
  const [box, frame] = [node.getBoundingClientRect(), pane.getBoundingClientRect()];
  const away = (from, to, start, size) =>
    from < start + size / 8 || to > start + (size * 7) / 8 ? (from + to) / 2 - start - size / 2 : 0;
  pane.scrollBy(away(box.left, box.right, frame.left, frame.width), away(box.top, box.bottom, frame.top, frame.height));
}

/** For each page that these boxes are on, the smallest box that holds those there. */
export const aroundEachPage = (boxes) =>
  [...Map.groupBy(boxes, ([number]) => number)].map(([number, own]) => [
    number,
    ...[Math.min, Math.min, Math.max, Math.max].map((pick, side) => pick(...own.map((box) => box[side + 1]))),
  ]);

/** A part of a page's image, with anything that is to be drawn over it. */
export function cutOut(page, [number, left, top, right, bottom], label, ...over) {
  const image = page.images.find((one) => one.number === number);
  const viewBox = `${left} ${top} ${right - left} ${bottom - top}`;
  return svg("svg", { class: "cut-out", viewBox, role: "img", "aria-label": label }, picture(page, image), ...over);
}

/** The words as they were printed, each line with a little of what stands beside them. */
export function printed(page, words) {
  const lines = [];
  for (const box of words.flatMap((word) => word.boxes)) {
    const last = lines.at(-1);
    if (last?.[0] === box[0] && last[2] === box[2]) last[3] = Math.max(last[3], box[3]);
    else lines.push([...box]);
  }
  if (!page.images.length) return null;
  return element(
    "div",
    "printed",
    ...lines.slice(0, 2).map((box) => {
      const [number, left, top, right, bottom] = box;
      const image = page.images.find((one) => one.number === number);
      const [height, beside] = [bottom - top, (bottom - top) * (lines.length > 1 ? 1 : 3)];
      const [from, to] = [Math.max(left - beside, 0), Math.min(right + beside, image.width)];
      return cutOut(
        page,
        [number, from, top - height / 4, to, bottom + height / 4],
        "As printed",
        outline("word-box", box),
      );
    }),
  );
}
