// The words under the cursor as they were printed, cut from the pictures of their pages.
import { svg } from "#review/imaging.js";
import { element } from "#review/widgets.js";

const MOST_LINES = 2;
/** In a picture's pixels, of which page_pictures.py gives a line of print about 32. */
const LEAST_HEIGHT = 48;
const BESIDE = 130;

/** `pictures` are from `_picture` in report.py. `spans` are in the text as it was read. */
export function printed(pictures, spans) {
  const lines = [];
  for (const picture of pictures) {
    const within = (from, to) => spans.some(([start, end]) => start < picture.start + to && picture.start + from < end);
    if (!within(0, picture.words.at(-1)[1])) continue;
    for (const [, , left, top, right, bottom] of picture.words.filter(([from, to]) => within(from, to))) {
      const last = lines.at(-1);
      if (last?.picture === picture && last.right < right && last.left < left && top < last.bottom) {
        Object.assign(last, { right, top: Math.min(last.top, top), bottom: Math.max(last.bottom, bottom) });
      } else {
        lines.push({ picture, left, top, right, bottom });
      }
    }
  }
  const strips = lines.slice(0, MOST_LINES).map((line) => strip(line, BESIDE / Math.min(lines.length, MOST_LINES)));
  return element("div", "printed", ...strips);
}

function strip({ picture, left, top, right, bottom }, beside) {
  const [width, height] = picture.size;
  const [from, to] = [Math.max(left - beside, 0), Math.min(right + beside, width)];
  const tall = Math.max(1.3 * (bottom - top), LEAST_HEIGHT);
  return svg(
    "svg",
    { viewBox: `${from} ${(top + bottom - tall) / 2} ${to - from} ${tall}`, role: "img", "aria-label": "As printed" },
    svg("image", { href: picture.url, width, height }),
    svg("rect", { x: left - 4, y: top - 4, width: right - left + 8, height: bottom - top + 8, rx: 2 }),
  );
}
