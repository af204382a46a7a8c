// Say what will go out, and what in it rests on a section that will not.
import { button, count, element } from "#review/widgets.js";
import { check } from "../panel.js";
import { failed, keys, session } from "../session.js";
import { faultRows } from "./faults.js";

const MOST_NAMED = 12;
const [sentence, buttons] = [element("p"), element("p", "proof-buttons")];
const faults = element("div", "unpublished");
export const summary = Object.assign(element("div", "", sentence, buttons, faults), { id: "published" });
sentence.role = "status";
let isChecking = false;

const total = (sections, key) => sections.reduce((sum, section) => sum + section[key], 0);

function titles(sections) {
  const named = sections.slice(0, MOST_NAMED).map(({ title }) => title);
  return named.join("; ") + (sections.length > MOST_NAMED ? `; and ${sections.length - MOST_NAMED} more` : "");
}

function described(sections, publish) {
  if (!sections.length) return "There are no sections yet. Import a book under Files.";
  const going = sections.filter(({ name }) => publish?.includes(name) ?? true);
  if (!going.length) return "No section is published. Tick those that are to go out.";
  const unread = total(going, "unread");
  const size = `That is ${count(total(going, "clauses"), "clause")}${unread ? `, ${unread.toLocaleString("en")} of them unread` : ""}.`;
  if (!publish) return `Every section is published, and so will be any that you add. ${size}`;
  const withheld = sections.filter((section) => !going.includes(section));
  const share = `${going.length} of ${count(sections.length, "section")} ${going.length === 1 ? "is" : "are"} published`;
  if (going.length <= MOST_NAMED || going.length < withheld.length) return `${share}: ${titles(going)}. ${size}`;
  return `${share}. ${size}${withheld.length ? ` These are withheld: ${titles(withheld)}.` : ""}`;
}

/** Checking takes seconds, so ticks that are made meanwhile share the next run. */
async function drawFaults() {
  if (isChecking) return;
  isChecking = true;
  try {
    let revision, checked;
    do {
      revision = session.view.revision;
      checked = await check();
    } while (revision !== session.view.revision);
    const found = checked.faults.filter(({ kind }) => kind === "unpublished");
    const heading = element("p", "", "The site cannot be built, since something published rests on what is withheld:");
    faults.replaceChildren(...(found.length ? [heading, ...faultRows(found)] : []));
  } finally {
    isChecking = false;
  }
}

export function drawSummary(sections, publish, mend) {
  const offer = (label, values, disabled = false) =>
    Object.assign(
      button("", label, () => keys.run(() => mend(values))),
      { disabled },
    );
  const strays = (publish ?? []).filter((name) => !sections.some((section) => section.name === name));
  sentence.textContent = described(sections, publish);
  buttons.replaceChildren(
    offer("Publish all", { action: "publish-all" }, !publish),
    offer("Withhold all", { action: "publish-none" }, publish?.length === 0),
    ...strays.map((section) =>
      offer(`There is no section ${section}: take it off the list`, {
        action: "publish-section",
        section,
        published: false,
      }),
    ),
  );
  if (publish) drawFaults().catch(failed);
  else faults.replaceChildren();
}
