// The list of edits: like ones together and worst first, or else in the order of the pages.
/** @import { Decisions } from "#review/decisions.js" */
/** @import { Text } from "#review/texts.js" */
import { keyOf } from "#review/decisions.js";
import { button, count, element, folded } from "#review/widgets.js";

const AT_ONCE = 200;
const EDITS_AT_FIRST = 3;
const KINDS = {
  word: "misread word",
  join: "broken word",
  spacing: "spacing",
  furniture: "running head or page number",
  spelling: "old spelling",
};
const FLAGS = {
  number: "number",
  negation: "negation",
  watched: "watched word",
  deletion: "deletion",
  "real-word": "replaces a good word",
};
const OUTCOMES = { accept: "accepted", reject: "rejected", overruled: "retyped" };
const HEADINGS = [
  "Flagged: these may change the sense",
  "Applied, least certain first",
  "Only suggested, likeliest first",
  "Your own",
];
const FILTERS = {
  all: () => true,
  undecided: (edit) => !edit.text.verdictOn(edit),
  flagged: (edit) => edit.flags.length,
  applied: (edit) => edit.text.isApplied(edit),
  suggested: (edit) => !edit.text.isApplied(edit) && !edit.text.verdictOn(edit),
};

const visible = (text) =>
  text
    .replace(/[\n\f]+/g, "↵")
    .replace(/\u00ad/g, "-")
    .replace(/^ | $/g, "␣") || "∅";
const change = ({ before, after }, between) => [
  element("del", "", visible(before)),
  between,
  element("ins", "", visible(after)),
];

/** Its heading's number, and its place under that heading. */
function urgencyOf(edits) {
  const applied = edits.filter((edit) => edit.sure);
  const tier = edits.some((edit) => edit.flags.length) ? 0 : applied.length ? 1 : edits[0].isOwn ? 3 : 2;
  const least = (values) => values.reduce((a, b) => Math.min(a, b));
  return [
    tier,
    applied.length
      ? least(applied.map((edit) => edit.confidence))
      : 2 + least(edits.map((edit) => -(edit.confidence ?? 0))),
  ];
}

export class Listing {
  #updates = [];
  /** How much of each list is drawn, and where the whole was scrolled to, for each view. */
  #drawn = new Map();
  #scrolls = new Map();
  #view = "";

  /**
   * `changed` is called after a decision, and `visit` with what is to be shown in the text.
   * @param {{ root: HTMLElement, texts: Text[], decisions: Decisions, changed: () => void, visit: (row) => void }} parts
   */
  constructor({ root, texts, decisions, changed, visit }) {
    this.root = root;
    this.texts = texts;
    this.decisions = decisions;
    this.changed = changed;
    this.visit = visit;
  }

  /** Rows stay where they are when they are decided on, so that a slip can be put right. */
  update() {
    this.#updates.forEach((update) => update());
  }

  show({ filter, order, find }) {
    this.#scrolls.set(this.#view, this.root.scrollTop);
    [this.#view, this.#updates] = [JSON.stringify([filter, order, find]), []];
    const wanted = folded(find);
    const matches = (one) =>
      !wanted || [one.before, one.after ?? one.form].some((form) => folded(form).includes(wanted));
    const rows = this.texts.flatMap((text) =>
      (filter === "doubts"
        ? text.doubts.filter((doubt) => text.isOpen(doubt))
        : [...text.edits, ...text.ownEdits.filter((edit) => edit.before !== edit.after)].filter(FILTERS[filter])
      )
        .filter(matches)
        .sort((a, b) => a.start - b.start),
    );
    const draw = (row) => (filter === "doubts" ? this.#doubtRow(row) : this.#editRow(row));
    this.root.replaceChildren(rows.length ? "" : element("p", "", "No edits to show."));
    if (order === "page") {
      const names = [...new Set(this.texts.map((text) => text.name))];
      rows.sort((a, b) => names.indexOf(a.text.name) - names.indexOf(b.text.name) || a.page - b.page);
      this.#underHeadings(rows, (row) => `${this.#bookOf(row)}page ${row.page}`, draw);
    } else if (filter === "doubts") {
      this.#underHeadings(
        rows.sort((a, b) => b.chance - a.chance),
        () => "Words to look at, worst first",
        draw,
      );
    } else {
      const groups = [...Map.groupBy(rows, ({ kind, before, after }) => JSON.stringify([kind, before, after]))]
        .map(([key, edits]) => ({ key, edits, urgency: urgencyOf(edits) }))
        .sort(({ urgency: a }, { urgency: b }) => a[0] - b[0] || a[1] - b[1]);
      this.#underHeadings(
        groups,
        (group) => HEADINGS[group.urgency[0]],
        (group) => this.#groupSection(group),
      );
    }
    this.root.scrollTop = this.#scrolls.get(this.#view) ?? 0;
  }

  #underHeadings(items, headingOf, draw) {
    let heading;
    this.#inBatches(this.root, this.#view, items, AT_ONCE, (item) => {
      const isNew = heading !== headingOf(item);
      heading = headingOf(item);
      return [...(isNew ? [element("h2", "", heading)] : []), draw(item)];
    });
  }

  // A long book has too many rows to draw at once.
  #inBatches(parent, name, items, first, draw) {
    let drawn = 0;
    const more = button("more", "", () => {
      const last = more.previousElementSibling;
      drawUpTo(drawn + AT_ONCE);
      this.#drawn.set(name, drawn);
      last.nextElementSibling.querySelector("button")?.focus();
    });
    const drawUpTo = (number) => {
      more.before(...items.slice(drawn, number).flatMap(draw));
      drawn = number;
      more.textContent = `Show more (${items.length - drawn} left)`;
      if (drawn >= items.length) more.remove();
    };
    parent.append(more);
    drawUpTo(this.#drawn.get(name) ?? first);
  }

  /** Draw a state now, and again only when it changes: a browser is slow to lay out so many rows. */
  #keepUpToDate(stateOf, draw) {
    let drawn = null;
    const update = () => {
      const state = stateOf();
      if (state !== drawn) draw(state);
      drawn = state;
    };
    update();
    this.#updates.push(update);
  }

  #verdictButtons(edit) {
    const key = keyOf(edit);
    return ["Accept", "Reject"].map((label) => {
      const verdict = label.toLowerCase();
      const isPressed = () => this.decisions.verdictAt(key) === verdict;
      const made = button(verdict, edit.at ? label : `${label} all`, () => {
        this.decisions.together(() => this.decisions.decide(edit, isPressed() ? undefined : verdict));
        this.changed();
      });
      this.#keepUpToDate(
        () => `${isPressed()}`,
        (state) => (made.ariaPressed = state),
      );
      return made;
    });
  }

  #groupSection({ key, edits }) {
    const [{ kind, before, after }] = edits;
    const title = element(
      "h3",
      "",
      element("span", "text", ...change(edits[0], " → ")),
      element("small", "", `${KINDS[kind]} · ${count(edits.length, "time")}`),
      ...[...new Set(edits.flatMap((edit) => edit.flags))].map((flag) => element("span", "flag", FLAGS[flag])),
    );
    const buttons = edits.every((edit) => edit.isOwn) ? [] : this.#verdictButtons({ kind, before, after, at: null });
    const section = element("section", "group", element("div", "row", title, ...buttons));
    edits.sort((a, b) => Number(!a.flags.length) - Number(!b.flags.length) || a.confidence - b.confidence);
    this.#inBatches(section, key, edits, EDITS_AT_FIRST, (edit) => this.#editRow(edit));
    return section;
  }

  #editRow(edit) {
    const outcome = element("span");
    const row = element(
      "div",
      "row edit",
      this.#inContext(edit, change(edit, ""), outcome, !edit.isOwn && ` · confidence ${edit.confidence.toFixed(2)}`),
      ...this.#verdictButtons(edit),
    );
    this.#keepUpToDate(
      () => edit.text.verdictOn(edit),
      (verdict) => {
        row.classList.toggle("applied", edit.text.isApplied(edit));
        outcome.textContent = OUTCOMES[verdict] ?? (edit.sure ? "applied" : "not applied");
      },
    );
    return row;
  }

  #doubtRow(doubt) {
    const state = element("span");
    const chance = doubt.why || `${Math.round(100 * doubt.chance)}% likely to be wrong`;
    this.#keepUpToDate(
      () => (doubt.text.isOpen(doubt) ? chance : "decided"),
      (words) => (state.textContent = words),
    );
    return element("div", "doubt", this.#inContext(doubt, [element("mark", "", doubt.form)], state));
  }

  #bookOf({ text }) {
    return this.texts.some((other) => other.name !== text.name) ? `${text.book}, ` : "";
  }

  #inContext(row, middle, ...remarks) {
    const { at, text } = row;
    const [left, right] = [at.left, at.right].map((context) => context.replaceAll("\f", " "));
    const isCut = (context) => context.length >= text.context;
    const place = `${this.#bookOf(row)}page ${row.page}, line ${row.line}`;
    return element(
      "div",
      "",
      element(
        "span",
        "text",
        isCut(left) ? left.replace(/^\S*\s/, "… ") : left,
        ...middle,
        isCut(right) ? right.replace(/\s\S*$/, " …") : right,
      ),
      element("small", "", ...remarks, " · ", text.isShown ? button("place", place, () => this.visit(row)) : place),
    );
  }
}
