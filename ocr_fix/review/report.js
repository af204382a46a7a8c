// The report: the text to proofread on one side, and the list of edits on the other.
/** @import { Host, Word } from "#review/proof.js" */
import { Decisions } from "#review/decisions.js";
import { Keys } from "#review/keys.js";
import { Listing } from "#review/listing.js";
import { printed } from "#review/printed.js";
import { Proofreader } from "#review/proof.js";
import { Text } from "#review/texts.js";
import { count, element, folded } from "#review/widgets.js";

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const decisions = new Decisions(data.name, data.decisions, data.moved);
/** @type {Text[]} */
const texts = data.texts.map((stored) => new Text(stored, decisions, data.context));
const sheets = texts
  .filter((text) => text.isShown)
  .flatMap((text) => text.sheets.map((_, number) => ({ text, number })));
const isInList = () => byId("listing").contains(document.activeElement);
// The list keeps the keys that scroll it.
const keys = new Keys({ isActive: (key) => !isInList() || !/^( |Arrow.*|Page.*|Home|End)$/.test(key) });
const read = ({ text, number }) => text.read(number);
let sheet = sheets[0];
let redrawing;
let catchingUp;

function say(message = "") {
  const { fresh, kept, list } = decisions;
  const where = kept.isStored ? "kept in this browser" : "lost if you close this page";
  // A page cannot know whether a download was kept, so only a run shows that decisions are safe.
  const state = fresh ? `; ${fresh.toLocaleString("en")} not yet used by a run, and ${where}` : "";
  byId("status").textContent = `${message} ${count(list.length, "decision")}${state}.`.trim();
}

function showSheet(next = sheet) {
  sheet = next;
  proof.show(sheet ? read(sheet) : []);
  byId("text").replaceChildren(...proof.passages.map((passage) => passage.node));
  byId("sheet").selectedIndex = sheets.indexOf(sheet);
  const doubts = texts.flatMap((text) => text.doubts.filter((doubt) => text.isOpen(doubt)));
  const edits = texts.flatMap((text) => text.edits.filter((edit) => !text.verdictOn(edit)));
  byId("left").textContent = `Left: ${count(doubts.length, "doubt")} and ${count(edits.length, "undecided edit")}`;
}

function changed(message) {
  showSheet();
  proof.stay();
  listing.update();
  say(message);
}

function showList() {
  listing.show({ filter: byId("filter").value, order: byId("order").value, find: byId("find").value });
}

function turnTo(next) {
  if (!next) return false;
  showSheet(next);
  byId("text").scrollTop = 0;
  proof.go(proof.passages[0]?.key);
  return proof.passages.length > 0;
}

/** Each place where a word stands whole, in the book in hand. */
function placesOf(old) {
  const { text } = sheet;
  const pattern = new RegExp(
    `(?<![\\p{L}\\p{N}])${old.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")}(?![\\p{L}\\p{N}])`,
    "gu",
  );
  return text.sheetsWith(old).flatMap((number) =>
    text.read(number).flatMap((passage) => {
      const { page, words } = passage;
      const [top, end] = [words[0].from, words.at(-1).to];
      return [...page.text.slice(top, end).matchAll(pattern)].map(({ index }) => {
        const [from, to] = [top + index, top + index + old.length];
        const [first, last] = [
          words.findIndex((word) => word.to > from),
          words.findLastIndex((word) => word.from < to),
        ];
        return {
          left: page.text.slice(Math.max(from - data.context, 0), from),
          right: page.text.slice(to, to + data.context),
          read: decisions.within(text.digest, words[first].start, words[last].end).length > 0,
          mend: (typed) =>
            text.mend(
              passage,
              first,
              last + 1,
              page.text.slice(words[first].from, from) + typed + page.text.slice(to, words[last].to),
            ),
        };
      });
    }),
  );
}

function decideInText(work) {
  decisions.together(work);
  changedInText();
}

function changedInText() {
  changed();
  // What was retyped joins the list, but not between one key and the next.
  clearTimeout(redrawing);
  redrawing = setTimeout(() => isInList() || showList(), 1500);
}

/** Another tab may store many decisions at once, and drawing them must not end the retyping of a word. */
function catchUpSoon() {
  clearTimeout(catchingUp);
  catchingUp = setTimeout(() => {
    if (proof.isTyping) return catchUpSoon();
    decisions.catchUp();
    changedInText();
  }, 100);
}

/** @type {Host} */
const host = {
  say,
  moved() {},
  printed: (words) => (sheet.text.pictures.length ? printed(sheet.text.pictures, sheet.text.spansOf(words)) : null),
  mend: (...mending) => decideInText(() => sheet.text.mend(...mending)),
  alike: placesOf,
  mendAlike: (_, typed, places) => decideInText(() => places.forEach((place) => place.mend(typed))),
  turn: (step) => turnTo(sheets[sheets.indexOf(sheet) + step]),
  seek({ words, backwards }) {
    const has = (passage) =>
      words
        ? folded(passage.words.map((word) => word.text).join(" ")).includes(folded(words).trim())
        : passage.words.some((word) => word.doubt);
    const inOrder = (items) => (backwards ? items.toReversed() : items);
    const after = (items, item) => inOrder(items).slice(inOrder(items).indexOf(item) + 1);
    const near = after(proof.passages, proof.passage).find(has);
    if (near) return near.key;
    for (const next of new Set([...after(sheets, sheet), ...inOrder(sheets)])) {
      const found = (words || next.text.bySheet[next.number].doubts.length) && inOrder(read(next)).find(has);
      if (!found) continue;
      showSheet(next);
      return found.key;
    }
    return null;
  },
};
/** @type {Proofreader<{ key: string, node: HTMLElement, words: (Word & { end: number })[] }>} */
const proof = new Proofreader({ text: byId("text"), card: byId("card"), keys, host });

function visit({ text, sheet: number, start }) {
  showSheet(sheets.find((one) => one.text === text && one.number === number));
  const passage = proof.passages.find(({ words }) => words.at(-1).end > start) ?? proof.passages.at(-1);
  proof.go(
    passage?.key,
    passage?.words.findIndex((word) => word.end > start),
  );
  proof.focus();
}
const listing = new Listing({ root: byId("groups"), texts, decisions, changed, visit });

function undo() {
  changed(decisions.undo() ? "Undone." : "There is nothing to undo.");
}

function save() {
  decisions.catchUp();
  const saved = { format: data.format, version: data.version, decisions: decisions.list };
  const file = new Blob([JSON.stringify(saved, null, 1), "\n"], { type: "application/json" });
  Object.assign(element("a"), { href: URL.createObjectURL(file), download: "decisions.json" }).click();
  say("Once the download is done, run ocr-fix again with --decisions decisions.json.");
}

async function load({ target }) {
  const [file] = target.files;
  try {
    changed(`Loaded ${decisions.load(await file.text(), data)} from ${file.name}.`);
    showList();
  } catch (error) {
    say(`${file.name} was not loaded: ${error.message}.`);
  }
  target.value = "";
}

function sheetName({ text, number }) {
  const start = text.sheets[number];
  const place =
    text.pages.length > 1
      ? `page ${text.pages.findLastIndex((at) => at <= start) + 1}`
      : `from line ${text.lines.findLastIndex((at) => at <= start) + text.firstLine}`;
  return sheets.some((other) => other.text !== text) ? `${text.book}, ${place}` : place;
}

const edits = texts.flatMap((text) => text.edits);
const sure = edits.filter((edit) => edit.sure).length;
byId("summary").textContent =
  `${data.books.length === 1 ? data.books[0] : count(data.books.length, "book")}: ` +
  `${count(sure, "edit")} and ${count(edits.length - sure, "suggestion")}; ` +
  `${edits.filter((edit) => edit.flags.length).length} flagged.`;
byId("notes").append(...data.notes.map((note) => element("li", "", note)));
sheets.forEach((one) => byId("sheet").append(new Option(sheetName(one))));
byId("sheet").onchange = () => turnTo(sheets[byId("sheet").selectedIndex]);
byId("back").onclick = () => host.turn(-1);
byId("on").onclick = () => host.turn(1);
byId("filter").onchange = byId("order").onchange = byId("find").oninput = showList;
byId("undo").onclick = undo;
byId("help").onclick = () => keys.help();
byId("save").onclick = save;
byId("load").onclick = () => byId("file").click();
byId("file").onchange = load;
keys.add("Anywhere", [
  [["u", "Ctrl+z"], "Undo", undo],
  [["?"], "These keys", () => keys.help()],
]);
for (const control of document.querySelectorAll("header button, #reading nav button")) {
  // A click leaves the keys with the text, or Space would press the button again.
  control.addEventListener("mousedown", (event) => {
    event.preventDefault();
    proof.focus();
  });
}
addEventListener("storage", ({ key }) => key?.startsWith(decisions.kept.prefix) && catchUpSoon());
addEventListener("beforeunload", (event) => {
  if (decisions.fresh && !decisions.kept.isStored) event.preventDefault();
});
turnTo(sheet);
showList();
say();
proof.focus();
