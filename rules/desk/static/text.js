// The clauses of a page, and the cursor in them.
/** @import { Host, Passage } from "#review/proof.js" */
import { Proofreader, textOf } from "#review/proof.js";
import { button, count, element } from "#review/widgets.js";
import { byId, get, notice, say } from "./api.js";
import { ask, over } from "./fields.js";
import { follow, printed, showScan } from "./scan.js";
import { keys, load, send, session } from "./session.js";
import { suppliedRow } from "./variants.js";

/**
 * @typedef {Passage & { id: string, kind: string, text: string, start: number, draft: boolean, pending: boolean,
 *   row: HTMLElement }} Clause
 */

const page = () => session.view.page;
export const cursorWatchers = [];
/** Each may add to a clause's `row`, just after it is made. */
export const rowWatchers = [];

/** @type {Host} */
const host = {
  staysInPassage: true,
  say,
  printed: (words) => printed(page(), words),
  async mend(clause, word, end, text) {
    const [before, after] = [textOf(clause.words.slice(0, word)), textOf(clause.words.slice(end))];
    const value = [before, before && clause.words[word - 1].space, text, text && clause.words[end - 1].space, after];
    const kept = text.split(/\s+/).filter(Boolean).length;
    await change({ action: "retype", value: value.join(""), word, kept });
  },
  alike: async (word) => (await get("alike", { clause: proof.passage.id, word })).places,
  mendAlike: (old, text, places) =>
    change({ action: "mend-alike", old, new: text, places: places.map(({ clause, at }) => ({ clause, at })) }),
  async seek({ words, backwards }) {
    const { clause } = await get("seek", {
      clause: proof.passage.id,
      ...(words && { words }),
      ...(backwards && { backwards }),
    });
    if (clause) await load({ clause });
    return clause;
  },
  /** To the next page that has a clause. */
  async turn(step) {
    const clause = step < 0 ? page().previous : page().next?.id;
    if (!clause) return say(`There is no clause ${step < 0 ? "before" : "after"} this.`);
    await load({ clause });
    proof.go(page().clauses[0].id);
    return true;
  },
  moved() {
    const clause = proof.passage;
    session.view.clause = clause.id;
    for (const one of page().clauses) one.row.classList.toggle("current", one === clause);
    showAddress();
    clause.row.scrollIntoView({ block: "nearest" });
    follow(page(), clause, proof.selected);
    cursorWatchers.forEach((watch) => watch(clause));
  },
};

const typing = {
  get: (name) => session.typing.get(name),
  set: (name, typed) => session.typing.set(name, typed),
  delete: (name) => session.typing.delete(name),
};

/** To the very next page, whether or not it has a clause. */
async function turnPage(step) {
  const number = page().number + step;
  if (number < 1 || number > page().pages) return say(`This is the ${step < 0 ? "first" : "last"} page.`);
  await open({ source: page().source, number });
}

/** The proofreader's keys need a clause, but those that move must also lead off a page with none. */
const moving = (run) => async (key) => {
  const step = /Up|Left|N/.test(key) ? -1 : 1;
  if (key.startsWith("Page")) return turnPage(step);
  if (!proof.passage && key.startsWith("Arrow")) return proof.leap(step);
  if (!proof.passage && key.length === 1) await open({ clause: nearClause() });
  return run(key);
};
const proofKeys = /** @type {typeof keys} */ ({
  run: (work) => keys.run(work),
  add: (group, commands) =>
    keys.add(
      group,
      commands.map(([names, label, run]) => [names, label, group === "Move" ? moving(run) : run]),
    ),
});
/** @type {Proofreader<Clause>} */
export const proof = new Proofreader({ text: byId("text"), card: byId("card"), keys: proofKeys, host, typing });

/** Where the words in hand are printed, each box as its page and four sides. */
export const selectedBoxes = () =>
  proof.passage ? proof.selected.flatMap((/** @type {any} */ word) => word.boxes) : [];

const nearClause = () => proof.passage?.id ?? page().previous ?? page().next.id;

function showAddress() {
  const { source, number } = page();
  const hash = proof.passage ? `#text/${proof.passage.id}` : `#page/${encodeURIComponent(source)}/${number}`;
  if (!byId("view-text").hidden) history.replaceState(null, "", hash);
}

/** Change the clause under the cursor. After a conflict, the page shows what now stands. */
export async function change(values) {
  try {
    const here = proof.passage ? { was: proof.passage.text } : { place: session.view.clause };
    return await send({ clause: nearClause(), ...here, ...values });
  } catch (error) {
    if (error.conflict) await refresh();
    throw error;
  }
}

export function refresh() {
  if (!page()) return load({});
  const [clause, { source, number }] = [proof.passage, page()];
  return load(clause ? { clause: clause.id, source, at: clause.start } : { source, number });
}

/** Put the cursor where the view says, and hand the keys to the text. */
export function enter() {
  proof.go(session.view.clause);
  showAddress();
  proof.focus();
}

export const open = (place) => load(place).then(enter);

/** A button that hands the keys back to the text. */
export const tool = (label, work, key, className = "") =>
  button(
    className,
    label,
    () => {
      proof.focus();
      keys.run(work);
    },
    key,
  );

function clauseRow(clause) {
  const state = element("span", clause.draft ? "unread" : "read", clause.draft ? "unread" : "✓ read");
  clause.node.lang = session.view.language;
  const notes = clause.shownNotes.map((html) =>
    Object.assign(element("p", "rb-note"), { innerHTML: `<b>Note.</b> ${html}` }),
  );
  clause.row = element(
    "article",
    `clause ${clause.kind}`,
    element("p", "label", element("code", "", clause.id), element("span", "", clause.kind), state),
    clause.node,
    clause.translation && element("p", "rb-translation", clause.translation),
    ...notes,
  );
  clause.row.onclick = ({ target }) =>
    target.closest("a, input, .proof-word") || keys.run(() => proof.passage?.id === clause.id || proof.go(clause.id));
  rowWatchers.forEach((watch) => watch(clause));
  return clause.row;
}

function markRow({ kind, start, text, label, id, clause, printings }) {
  if (kind === "furniture") {
    return element(
      "p",
      "mark",
      element("span", "", label),
      element("samp", "", text),
      tool("Unmark", () => change({ action: "unmark", start })),
    );
  }
  if (kind === "unclaimed") {
    return element(
      "p",
      "mark unclaimed",
      element("span", "", "in no clause"),
      element("samp", "", text),
      tool("Make it a clause", () => change({ action: "claim", start })),
    );
  }
  const reword = over(text, (was, value) => change({ action: "reword-gap", gap: id, was, value }));
  return element(
    "p",
    "mark rb-gap",
    element("b", "", "[ Text lost ]"),
    element("i", "", text),
    tool("Reword", () => ask(`${clause} gap`, "The gap", { "What is lost": { value: text, long: true } }, reword)),
    tool("Unmark", () => change({ action: "remove-gap", gap: id, was: text })),
    ...printings.map(suppliedRow),
  );
}

function noClauseRow({ previous, isRunOn }) {
  return element(
    "p",
    "no-clause",
    isRunOn ? "No clause starts on this page. Its text goes on from an earlier one." : "No clause is on this page.",
    isRunOn && tool(`Go to ${previous}`, () => open({ clause: previous })),
  );
}

/** Put the cursor on the word at a spot of an image. */
export function pointed(number, x, y) {
  const holds = ([on, left, top, right, bottom]) => on === number && left <= x && x <= right && top <= y && y <= bottom;
  const clause = page().clauses.find(({ words }) => words.some((word) => word.boxes.some(holds)));
  proof.focus();
  if (clause)
    keys.run(() =>
      proof.go(
        clause.id,
        clause.words.findIndex((word) => word.boxes.some(holds)),
      ),
    );
}

function draw(view) {
  notice("images", view.page?.trouble);
  if (!view.page) return proof.show([]);
  const { clauses, marks, next } = view.page;
  proof.show(clauses.map((clause) => Object.assign(clause, { key: clause.id })));
  const rows = [
    ...marks.map((mark) => [mark.start, markRow(mark)]),
    ...clauses.map((one) => [one.start, clauseRow(one)]),
  ];
  byId("panel").classList.toggle("idle", !clauses.length);
  byId("text").replaceChildren(
    clauses.length ? "" : noClauseRow(view.page),
    ...rows.sort(([a], [b]) => a - b).map(([, row]) => row),
    next
      ? element("p", "overleaf", element("span", "label", "Overleaf"), next.text)
      : element("p", "overleaf label", "The end of this source"),
  );
  showScan(view.page, pointed);
  byId("source").replaceChildren(
    ...view.sources.map(({ id, title }) => new Option(title, id, false, id === view.page.source)),
  );
  byId("number").value = view.page.number;
  byId("pages").textContent = view.page.pages;
  Object.assign(byId("done"), { max: view.clauses, value: view.clauses - view.unread });
  const doubts = clauses.flatMap(({ words }) => words.filter((word) => word.doubt)).length;
  byId("left").textContent =
    `${view.clauses - view.unread} of ${count(view.clauses, "clause")} read · ${view.corrector || `${count(doubts, "doubt")} on this page`}`;
  if (proof.passage?.id === view.clause) proof.stay();
  else proof.go(view.clause);
  if (clauses.length) return;
  showAddress();
  follow(view.page, null, []);
}

session.watchers.push(draw);
byId("source").onchange = () => {
  const source = byId("source").value;
  keys.run(() => open({ source }));
};
byId("number").onchange = () => {
  const number = Math.max(parseInt(byId("number").value, 10) || 1, 1);
  keys.run(() => open({ source: page().source, number }));
};
byId("least").onchange = () => keys.run(refresh).then(() => proof.focus());
const turn = (step) => keys.run(() => turnPage(step)).then(() => proof.focus());
byId("back").onclick = () => turn(-1);
byId("on").onclick = () => turn(1);
