// The view of the sections: mend the outline, and tick those that are published.
import { button, count, dialog, element, folded } from "#review/widgets.js";
import { get } from "../api.js";
import { ask, over } from "../fields.js";
import { keys, send } from "../session.js";
import { toClause } from "./faults.js";
import { buildPanel } from "./site-build.js";
import { drawSummary, summary } from "./summary.js";

const list = element("tbody");

/** A change, and then the outline as it stands, whether or not the change was made. */
async function mend(values) {
  try {
    await send(values);
  } finally {
    await draw();
  }
}

const fields = (title, name) => ({ Title: { value: title }, "Name, with which its ids start": { value: name } });

function rename({ name: section, title }) {
  const save = over(title, (was, [title, name]) => mend({ action: "rename-section", section, was, title, name }));
  ask(`outline:${section} name`, "Rename the section", fields(title, section), (...typed) => save(typed));
}

/** `THE GAME OF LOO.` gives `The game of loo`. */
function titleOf(heading) {
  const words = heading.replace(/[\s.,:;—-]+$/, "");
  return words === words.toUpperCase() ? words.toLowerCase().replace(/\p{L}/u, (first) => first.toUpperCase()) : words;
}

function startAt({ id, text }) {
  const title = titleOf(text);
  const name = (folded(title).match(/[a-z0-9]+/g) ?? []).slice(0, 6).join("-");
  ask(`${id} new-section`, "Start a section here", fields(title, name), (title, name) =>
    mend({ action: "start-section", clause: id, title, name }),
  );
}

async function divide({ name, title }) {
  const { headings } = await get("outline-headings", { section: name });
  const choices = headings.map(({ text, level, page }, at) => {
    const choice = button(`depth-${Math.min(level, 4)}`, text, null);
    choice.append(element("small", "", page && `p. ${page}`));
    return Object.assign(choice, { type: "submit", value: `${at}` });
  });
  dialog(
    `Start a new section at a heading of « ${title} »`,
    [element("div", "proof-menu outline-headings", ...choices)],
    {
      send: (chosen) => startAt(headings[chosen.value]),
    },
  );
}

/** `name` tells a screen reader which section it is for. */
function control(made, name, isEnabled = true) {
  return Object.assign(made, { ariaLabel: name, disabled: !isEnabled });
}

function tick(label, { title }, checked, values, isEnabled = true) {
  const box = Object.assign(element("input"), { type: "checkbox", checked });
  box.onchange = () => {
    const wanted = values(box.checked);
    // If the desk does not answer, the box must not seem to have been changed.
    keys.run(() => mend(wanted).finally(() => (box.checked = checked)));
  };
  return element(
    "td",
    "tick",
    element("label", "", control(box, `${label}: ${title}`, isEnabled), element("i", "", label)),
  );
}

function row(section, before, isPublished) {
  const { name, title, first, pages, clauses, words } = section;
  const action = (label, work, isEnabled = true) =>
    control(
      button("", label, () => keys.run(work)),
      `${label}: ${title}`,
      isEnabled,
    );
  const merge = action(
    "Merge up",
    () => mend({ action: "merge-section", section: name, into: before.name }),
    Boolean(before),
  );
  if (before) merge.title = `Merge it into « ${before.title} »`;
  const made = element(
    "tr",
    isPublished ? "" : "withheld",
    tick("Publish", section, isPublished, (published) => ({ action: "publish-section", section: name, published })),
    element(
      "th",
      "",
      first ? toClause(first, title) : title,
      " ",
      element("code", "", name),
      element("small", "", words),
    ),
    element(
      "td",
      "extent",
      count(clauses, "clause"),
      element("small", "", pages && `${pages.includes("–") ? "pp." : "p."} ${pages}`),
    ),
    tick("Game", section, section.isGame, (isGame) => ({ action: "mark-game", section: name, isGame }), clauses > 0),
    element(
      "td",
      "",
      element(
        "span",
        "proof-buttons",
        action("Rename", () => rename(section)),
        action("Divide", () => divide(section), section.headings > 0),
        merge,
      ),
    ),
  );
  made.dataset.section = name;
  return made;
}

const controls = () => [...list.querySelectorAll("input, button")];

async function draw() {
  const { sections, publish } = await get("outline");
  const goes = ({ name }) => publish?.includes(name) ?? true;
  const focused = controls().findIndex((one) => one.matches(":focus"));
  list.replaceChildren(...sections.map((section, at) => row(section, sections[at - 1], goes(section))));
  controls()[focused]?.focus({ preventScroll: true });
  drawSummary(sections, publish, mend);
}

export async function outline() {
  await draw();
  const headings = ["Publish", "Section", "Length", "Game", "Mend"].map((name) => element("th", "", name));
  const table = element("table", "outline", element("thead", "", element("tr", "", ...headings)), list);
  return [
    element("aside", "publication", element("h2", "", "What is published"), summary, buildPanel),
    element("section", "", element("h2", "", "Outline"), table),
  ];
}
