// The strip under the masthead that tells how an import stands.
import { button, count, element } from "#review/widgets.js";
import { byId } from "../api.js";

const STAGES = {
  sending: "Copying the files",
  reading: "Reading the pages",
  correcting: "Correcting the text",
  writing: "Writing it into the edition",
};

const said = Object.assign(element("span"), { role: "status" });
const meter = Object.assign(element("progress"), { ariaLabel: "Progress of the import" });
const stop = button("", "Cancel", null);
const strip = Object.assign(element("section", "", said), { id: "intake", ariaLabel: "Import", hidden: true });
byId("notices").after(strip);

function fill({ stage }, text, parts) {
  // The button must outlast the news, or a click on it could be lost.
  if (parts[0] !== strip.children[1]) strip.replaceChildren(said, ...parts);
  if (said.textContent !== text) said.textContent = text;
  strip.dataset.stage = stage;
  strip.hidden = false;
}

export function showProgress(job, cancel) {
  fill(job, `${job.name}: ${STAGES[job.stage]}…`, [meter, stop]);
  if (job.fraction) meter.value = job.fraction;
  else meter.removeAttribute("value");
  Object.assign(stop, { onclick: cancel, disabled: job.stage === "writing" });
}

/** With `open`, there is a button that goes to the text. */
export function showEnd(job, open) {
  const { stage, name, message, warnings = [] } = job;
  const text = {
    done: message,
    failed: `${name} was not added. ${message}`,
    cancelled: `${name} was cancelled, and the edition is as it was.`,
  }[stage];
  const dismiss = () => {
    strip.hidden = true;
    byId("text").focus();
  };
  const list = element("ul", "", ...warnings.map((warning) => element("li", "", warning)));
  const details = element("details", "", element("summary", "", count(warnings.length, "warning")), list);
  details.open = warnings.length <= 3;
  const parts = [open && button("proof-primary", "Go to the text", open), button("", "Dismiss", dismiss)];
  fill(job, text, [...parts, warnings.length && details].filter(Boolean));
}
