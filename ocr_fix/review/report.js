"use strict";
// A book's text reaches the page only as text nodes, never as markup.
const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);
const keyOf = ({ kind, before, after }, at) =>
  JSON.stringify([kind, before, after, at?.digest, at?.start]);
const decisions = new Map(data.decisions.map((one) => [keyOf(one, one.at), one]));
const GROUPS_AT_ONCE = 200;
const EDITS_AT_FIRST = 3;
const EDITS_AT_ONCE = 100;
const DOUBTS_AT_FIRST = 5;
const KINDS = { word: "misread word", join: "broken word", spacing: "spacing",
  furniture: "running head or page number", spelling: "old spelling" };
const FLAGS = { number: "number", negation: "negation", watched: "watched word",
  deletion: "deletion", "real-word": "replaces a good word" };
const OUTCOMES = { accept: "accepted", reject: "rejected" };
let unsaved = false;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function button(className, label, onclick) {
  return Object.assign(element("button", className, label), { type: "button", onclick });
}

const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
const ownVerdict = (group, at) => decisions.get(keyOf(group, at))?.verdict;
const verdictOn = (group, edit) => ownVerdict(group, edit.at) ?? ownVerdict(group);
const flagsOf = (group) => [...new Set(group.edits.flatMap((edit) => edit.flags))];
const isApplied = (group) => group.edits.some((edit) => edit.sure);
const isCut = (context) => context.length >= data.context;
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const visible = (text) =>
  text.replace(/[\n\f]+/g, "↵").replace(/\u00ad/g, "-").replace(/^ | $/g, "␣") || "∅";
const change = (group, between) =>
  [element("del", "", visible(group.before)), between, element("ins", "", visible(group.after))];

function decide(group, at, verdict) {
  const key = keyOf(group, at);
  const isUndo = ownVerdict(group, at) === verdict;
  decisions.delete(key);
  if (!isUndo) {
    // "All" means all: it replaces earlier decisions on the group's own edits.
    if (!at) group.edits.forEach((edit) => decisions.delete(keyOf(group, edit.at)));
    const { kind, before, after } = group;
    decisions.set(key, { verdict, kind, before, after, at: at ?? null });
  }
  unsaved = true;
  showStatus();
}

function verdictButtons(group, at, updates) {
  return ["Accept", "Reject"].map((label) => {
    const verdict = label.toLowerCase();
    const made = button(verdict, at ? label : `${label} all`, () => {
      decide(group, at, verdict);
      updates.forEach((update) => update());
    });
    updates.push(() => made.setAttribute("aria-pressed", ownVerdict(group, at) === verdict));
    return made;
  });
}

const placeOf = ({ at, page, line }) =>
  `${data.books.length > 1 ? `${at.book}, ` : ""}page ${page}, line ${line}`;

function passageOf(left, middle, right) {
  const passage = element("span", "text", isCut(left) ? left.replace(/^\S*\s/, "… ") : left,
    ...middle, isCut(right) ? right.replace(/\s\S*$/, " …") : right);
  passage.lang = "fr";
  return passage;
}

// The first choice is the word as it stands. To choose one undoes the choice of another.
function doubtRow(doubt) {
  const { at, before, around: [left, right] } = doubt;
  const choices = doubt.choices.map((choice) => ({ kind: "word", before, ...choice, edits: [] }));
  const buttons = choices.map((choice, number) =>
    button("accept", number ? choice.form : `Keep ${visible(choice.form)}`, () => {
      for (const other of choices) if (other !== choice) decisions.delete(keyOf(other, at));
      decide(choice, at, "accept");
      update();
    }));
  const update = () => buttons.forEach((made, number) =>
    made.setAttribute("aria-pressed", ownVerdict(choices[number], at) === "accept"));
  update();
  const note = [`${Math.round(100 * doubt.chance)}% likely to be wrong`, placeOf(doubt)];
  if (before !== choices[0].after) note.unshift(`scanned as ${visible(before)}`);
  return element("div", "row doubt",
    element("div", "", passageOf(left, [element("mark", "", choices[0].form)], right),
      element("small", "", note.join(" · "))), ...buttons);
}

function showDoubts() {
  const wanted = folded(byId("find").value);
  const doubts = data.doubts
    .filter((doubt) => folded(`${doubt.before}\n${doubt.choices[0].form}`).includes(wanted));
  byId("doubts").hidden = !doubts.length || byId("filter").value !== "all";
  byId("doubts").replaceChildren(element("h2", "", "Words to look at, worst first"));
  drawInBatches(byId("doubts"), doubts, DOUBTS_AT_FIRST, EDITS_AT_ONCE, doubtRow);
}

function editRow(group, edit, updates) {
  const { left, right } = edit.at;
  const passage = passageOf(left, change(group, ""), right);
  const note = element("small", "");
  const row = element("div", "row edit", element("div", "", passage, note),
    ...verdictButtons(group, edit.at, updates));
  updates.push(() => {
    const verdict = verdictOn(group, edit);
    row.classList.toggle("applied", verdict ? verdict === "accept" : edit.sure);
    note.textContent = [
      OUTCOMES[verdict] ?? (edit.sure ? "applied" : "not applied"),
      `confidence ${edit.confidence.toFixed(2)}`,
      placeOf(edit),
    ].join(" · ");
  });
  return row;
}

// A long book has too many rows to draw at once.
function drawInBatches(parent, items, first, batch, draw, afterwards = () => {}) {
  let drawn = 0;
  const more = button("more", "", () => {
    const last = more.previousElementSibling;
    drawNext(batch);
    last.nextElementSibling.querySelector("button")?.focus();
  });
  function drawNext(number) {
    more.before(...items.slice(drawn, (drawn += number)).flatMap(draw));
    more.textContent = `Show more (${items.length - drawn} left)`;
    if (drawn >= items.length) more.remove();
    afterwards();
  }
  parent.append(more);
  drawNext(first);
}

function groupSection(group) {
  const updates = [];
  const title = element("h3", "", element("span", "text", ...change(group, " → ")),
    element("small", "", `${KINDS[group.kind]} · ${count(group.edits.length, "time")}`),
    ...flagsOf(group).map((flag) => element("span", "flag", FLAGS[flag])));
  const section = element("section", "group",
    element("div", "row", title, ...verdictButtons(group, null, updates)));
  drawInBatches(section, group.edits, EDITS_AT_FIRST, EDITS_AT_ONCE,
    (edit) => editRow(group, edit, updates), () => updates.forEach((update) => update()));
  return section;
}

function headingOf(group) {
  if (flagsOf(group).length) return "Flagged: these may change the sense";
  return isApplied(group) ? "Applied, least certain first" : "Only suggested, likeliest first";
}

const FILTERS = {
  all: () => true,
  undecided: (group) => group.edits.some((edit) => !verdictOn(group, edit)),
  flagged: (group) => flagsOf(group).length,
  applied: isApplied,
  suggested: (group) => group.edits.some((edit) => !edit.sure),
};

function showGroups() {
  const wanted = folded(byId("find").value);
  const groups = data.groups.filter(FILTERS[byId("filter").value])
    .filter((group) => folded(`${group.before}\n${group.after}`).includes(wanted));
  byId("groups").replaceChildren(groups.length ? "" : element("p", "", "No edits to show."));
  let heading;
  drawInBatches(byId("groups"), groups, GROUPS_AT_ONCE, GROUPS_AT_ONCE, (group) => {
    const isNew = heading !== headingOf(group);
    heading = headingOf(group);
    return [...(isNew ? [element("h2", "", heading)] : []), groupSection(group)];
  });
}

function showStatus() {
  byId("status").textContent = count(decisions.size, "decision") + (unsaved ? ", not saved" : "");
}

function save() {
  const saved = { format: data.format, version: data.version, decisions: [...decisions.values()] };
  const file = new Blob([JSON.stringify(saved, null, 1), "\n"], { type: "application/json" });
  Object.assign(element("a", ""), { href: URL.createObjectURL(file), download: "decisions.json" }).click();
  unsaved = false;
  showStatus();
}

const edits = data.groups.flatMap((group) => group.edits);
const sure = edits.filter((edit) => edit.sure).length;
byId("summary").textContent =
  `${data.books.length === 1 ? data.books[0] : count(data.books.length, "book")}: ` +
  `${count(sure, "edit")} and ${count(edits.length - sure, "suggestion")}, ` +
  `in ${count(data.groups.length, "group")}; ${edits.filter((edit) => edit.flags.length).length} flagged` +
  `${data.doubts.length ? `; ${count(data.doubts.length, "word")} in doubt` : ""}.`;
data.notes.forEach((note) => byId("notes").append(element("li", "", note)));
byId("filter").onchange = byId("find").oninput = () => {
  showDoubts();
  showGroups();
};
byId("save").onclick = save;
addEventListener("beforeunload", (event) => {
  if (unsaved) event.preventDefault();
});
showDoubts();
showGroups();
showStatus();
