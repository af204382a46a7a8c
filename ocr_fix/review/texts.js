// A text that a step was run on, as it reads once the decisions so far are applied.
// Offsets count code points, as in Python.
import { keyOf } from "#review/decisions.js";

const squeezed = (words) => words.replace(/\s+/g, " ").trim();
const overlaps = (one, start, end) => one.start < end && start < one.end;
const lastAtOrBefore = (starts, offset) => {
  let [low, high] = [0, starts.length];
  while (high - low > 1) {
    const middle = (low + high) >> 1;
    [low, high] = starts[middle] <= offset ? [middle, high] : [low, middle];
  }
  return low;
};

export class Text {
  #letters;

  /** `stored` is from `_text` in report.py. @param {import("#review/decisions.js").Decisions} decisions */
  constructor(stored, decisions, context) {
    this.decisions = decisions;
    this.context = context;
    this.name = stored.name;
    this.book = stored.book;
    this.digest = stored.digest;
    this.kind = stored.kind;
    this.isShown = stored.isShown;
    this.firstLine = stored.firstLine;
    this.lines = stored.lines;
    this.pages = stored.pages;
    this.sheets = stored.sheets;
    this.pictures = stored.pictures;
    this.#letters = /[\ud800-\udfff]/.test(stored.original) ? [...stored.original] : stored.original;
    this.edits = stored.edits.map((edit) => this.#placed(edit));
    this.doubts = stored.doubts.map((doubt) => this.#placed(doubt));
    this.proposed = new Set(this.edits.map(keyOf));
    this.bySheet = this.sheets.map(() => ({ edits: [], doubts: [] }));
    for (const list of ["edits", "doubts"]) this[list].forEach((one) => this.bySheet[one.sheet][list].push(one));
  }

  slice(start, end) {
    const part = this.#letters.slice(Math.max(start, 0), end);
    return Array.isArray(part) ? part.join("") : part;
  }

  /** "accept", "reject", "overruled" by a decision on other words there, or nothing. */
  verdictOn(edit) {
    const { decisions } = this;
    edit.keys ??= [keyOf(edit), keyOf({ ...edit, at: null })];
    const isOverlapped = decisions.within(this.digest, edit.start, edit.end).length > 0;
    return isOverlapped ? (decisions.verdictAt(edit.keys[0]) ?? "overruled") : decisions.verdictAt(edit.keys[1]);
  }

  isApplied(edit) {
    return (this.verdictOn(edit) ?? (edit.sure && "accept")) === "accept";
  }

  isOpen({ start, end, sheet }) {
    return (
      !this.decisions.within(this.digest, start, end).length &&
      !this.bySheet[sheet].edits.some((edit) => overlaps(edit, start, end) && this.verdictOn(edit))
    );
  }

  /** What the reviewer has typed or picked, which the step did not propose. */
  get ownEdits() {
    return this.decisions.list
      .filter((one) => one.at?.digest === this.digest && !this.proposed.has(keyOf(one)))
      .map(({ kind, before, after, at: { start } }) =>
        this.#placed({ kind, after, start, end: start + [...before].length, flags: [], isOwn: true }),
      );
  }

  /** The sheets that have these words, as they now read. */
  sheetsWith(words) {
    const own = this.ownEdits;
    return [...this.sheets.keys()].filter((sheet) => {
      const { start, end, edits } = this.#applied(sheet, own);
      return this.#edited(start, end, edits).includes(words);
    });
  }

  /** One page: its text, the raw span that each character stands for, and its paragraphs. */
  read(sheet) {
    const { start, end, edits } = this.#applied(sheet, this.ownEdits);
    const doubts = this.bySheet[sheet].doubts.filter((one) => this.isOpen(one));
    const page = { sheet, text: "", spans: [] };
    const add = (words, span) => {
      page.text += words;
      for (let unit = 0; unit < words.length; unit++) page.spans.push(span);
    };
    let at = start;
    for (const edit of [...edits, { start: end, end, after: "" }]) {
      for (; at < edit.start; at++) add(this.#letters[at], { start: at, end: at + 1 });
      add(edit.after, edit);
      at = edit.end;
    }
    const passages = [];
    for (const { 1: text, 2: gap, index } of page.text.matchAll(/(\S+)(\s*)/g)) {
      const [from, to] = [index, index + text.length];
      const [first, last] = [page.spans[from].start, page.spans[to - 1].end];
      const scanned = squeezed(this.#edited(first, last, this.#furniture(sheet, first, last)));
      if (passages.at(-1)?.isEnded ?? true) passages.push({ key: `${sheet}:${passages.length}`, page, words: [] });
      passages.at(-1).words.push({ text, space: " ", from, to, start: first, end: last, scanned });
      // A reading stands for all the words of its doubt, so they must be in one passage.
      passages.at(-1).isEnded = /\n\s*\n|\f/.test(gap) && !doubts.some((one) => overlaps(one, last, last));
    }
    for (const doubt of doubts) this.#mark(passages, doubt);
    return passages;
  }

  /** Where some words stand in the text as it was read, less any running head among them. */
  spansOf(words) {
    if (!words.length) return [];
    const [{ start }, { end }] = [words[0], words.at(-1)];
    const heads = this.#furniture(lastAtOrBefore(this.sheets, start), start, end);
    return [...heads, { start: end }].map((head, at) => [heads[at - 1]?.end ?? start, head.start]);
  }

  /** Record that some words of a passage are to read `typed`. */
  mend({ page, words }, first, last, typed) {
    const [from, to] = [words[first].from, words[last - 1].to + (!typed && page.text[words[last - 1].to] === " ")];
    const { start, end, head, tail } = widened(page, from, to);
    const [before, isKept] = [this.slice(start, end), typed === squeezed(page.text.slice(from, to))];
    const isScan = squeezed(typed) === squeezed(before);
    const after = isScan ? before : head + (isKept ? page.text.slice(from, to) : typed) + tail;
    const edits = this.bySheet[page.sheet].edits.filter((edit) => edit.start >= start && edit.end <= end);
    // Where the step's own edits can give these words, the decisions are on those.
    const applied = edits.filter((edit) => this.isApplied(edit));
    const chosen = [applied, [], this.#furniture(page.sheet, start, end), edits].find(
      (some) => this.#edited(start, end, some) === after,
    );
    for (const old of this.decisions.within(this.digest, start, end)) this.decisions.decide(old);
    if (edits.length && chosen) {
      edits.forEach((edit) => this.decisions.decide(edit, chosen.includes(edit) ? "accept" : "reject"));
    } else {
      this.decisions.decide(this.#placed({ kind: this.kind, after, start, end }), "accept");
    }
  }

  /** A sheet's span and edits. It starts late if an edit that was made elsewhere runs into it. */
  #applied(sheet, ownEdits) {
    const [top, end] = [this.sheets[sheet], this.sheets[sheet + 1] ?? this.#letters.length];
    const edits = [...this.bySheet[sheet].edits, ...ownEdits.filter((edit) => edit.sheet === sheet)]
      .filter((edit) => this.isApplied(edit))
      .sort((a, b) => a.start - b.start || a.end - b.end);
    return { start: ownEdits.find((edit) => overlaps(edit, top, top))?.end ?? top, end, edits };
  }

  #edited(start, end, edits) {
    const parts = edits.map((edit, at) => this.slice(edits[at - 1]?.end ?? start, edit.start) + edit.after);
    return parts.join("") + this.slice(edits.at(-1)?.end ?? start, end);
  }

  /** The running heads inside a word, which are no part of what was scanned for it. */
  #furniture(sheet, start, end) {
    return this.bySheet[sheet].edits.filter(
      (edit) => edit.kind === "furniture" && start < edit.start && edit.end < end && this.verdictOn(edit) !== "reject",
    );
  }

  #mark(passages, { start, end, chance, why, readings }) {
    const { words, page } = passages.find((one) => one.words.some((word) => overlaps(word, start, end))) ?? {};
    const run = words?.filter((word) => overlaps(word, start, end));
    if (!run || run.some((word) => word.isDoubted)) return;
    const [from, to] = [run[0].from, run.at(-1).to];
    const inside = page.spans.slice(from, to).map((span) => overlaps(span, start, end));
    const head = page.text.slice(from, from + inside.indexOf(true));
    const tail = page.text.slice(from + inside.lastIndexOf(true) + 1, to);
    const forms = readings.map((reading) => ({ text: squeezed(head + reading + tail) }));
    run[0].doubt = { length: run.length, chance, why, readings: forms };
    run.forEach((word) => (word.isDoubted = true));
  }

  #placed(one) {
    const { start, end } = one;
    const [left, right] = [this.slice(start - this.context, start), this.slice(end, end + this.context)];
    return {
      ...one,
      text: this,
      before: this.slice(start, end),
      at: { book: this.book, digest: this.digest, start, left, right },
      sheet: lastAtOrBefore(this.sheets, start),
      page: lastAtOrBefore(this.pages, start) + 1,
      line: lastAtOrBefore(this.lines, start) + this.firstLine,
    };
  }
}

/** The raw span of some characters, taking in whole edits, and the characters that this adds. */
function widened({ text, spans }, from, to) {
  let [first, last] = [from, to];
  while (spans[first - 1] === spans[from]) first--;
  while (spans[last] === spans[to - 1]) last++;
  return {
    start: spans[from].start,
    end: spans[to - 1].end,
    head: text.slice(first, from),
    tail: text.slice(to, last),
  };
}
