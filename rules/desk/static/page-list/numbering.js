// Ask for a page's number, and for how far to count on from it.
import { element } from "#review/widgets.js";
import { imageAddress } from "../api.js";
import { ask, over } from "../fields.js";
import { send } from "../session.js";

const PRINTED = {
  "No: it is inferred": "none",
  "Yes, on this page": "first",
  "Yes, on every page that is numbered now": "all",
};
const [NO, YES] = Object.keys(PRINTED);

const bare = (number) => number.replace(/[[\]]/g, "");
/** A number counts as the book's only if it already did, or the editor says so. */
const wasPrinted = (number) => (number && !number.startsWith("[") ? YES : NO);

/** `pages` are as the server lists them, and `index` is that of one. */
export function askForNumber(source, pages, index, done = () => {}) {
  const { number, image } = pages[index];
  const first = index + 1;
  const later = pages.map((page, at) => `Up to #${at + 1}${page.number && `, now ${page.number}`}`).slice(first);
  const lasts = new Map([
    ["This page only", first],
    ["This page, and on to the end", pages.length],
  ]);
  later.forEach((label, at) => lasts.set(label, first + at + 1));
  const save = over(number, (was, values) => send({ action: "number-pages", source, first, was, ...values }));
  ask(
    `pages:${source} #${first}`,
    `Number page #${first}`,
    {
      "Its number, or nothing if it has none": { value: bare(number) },
      "Is the number printed?": { options: Object.keys(PRINTED), value: wasPrinted(number) },
      "Pages to number": { options: [...lasts.keys()], value: "This page only" },
      "Unnumbered plates to leave out, as #9, #14-15": {},
    },
    (value, printed, last, leftOut) =>
      save({ value, printed: PRINTED[printed], last: lasts.get(last), leftOut }).then(done),
  );
  const form = document.querySelector("dialog[open] form");
  form.classList.add("page-numbering");
  form.querySelector("input").focus();
  if (!image) return;
  const scan = Object.assign(element("img"), { src: imageAddress(source, image), alt: `Page #${first}` });
  scan.onerror = () => scan.remove(); // a library's image is not the desk's to serve
  form.prepend(scan);
}

/** In a text that marks no pages, a page starts wherever the editor says. */
export function askForClauses({ id, page }) {
  const save = over(page, (was, values) => send({ action: "number-clauses", clause: id, was, ...values }));
  ask(
    `${id} pages`,
    "Start a page at this clause",
    {
      "Its page, for the clauses after it too": { value: bare(page) },
      "Is the number printed?": { options: [NO, YES], value: wasPrinted(page) },
    },
    (value, printed) => save({ value, printed: printed === YES }),
  );
}
