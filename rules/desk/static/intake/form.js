// Ask what some files are for.
import { count, dialog, element } from "#review/widgets.js";
import { notice, post } from "../api.js";
import { labelled } from "../fields.js";
import { session } from "../session.js";
import { carryOut } from "./job.js";

const PURPOSES = {
  source: "A new source",
  printing: "Another printing of a source",
  images: "The page images of a source",
};

const listed = (files) => files.map(({ name, file }) => ({ name, size: file.size }));
const select = (name, options) => Object.assign(element("select", "", ...options), { name });

function summary(files) {
  const megabytes = files.reduce((sum, { file }) => sum + file.size, 0) / 1e6;
  const size = `${Math.max(megabytes, 0.1).toLocaleString("en", { maximumFractionDigits: 1 })} MB`;
  const names = files.map(({ name }) => name).sort(new Intl.Collator("en", { numeric: true }).compare);
  if (names.length === 1) return `${names[0]} (${size})`;
  return `${count(names.length, "file")} (${size}), from ${names[0]} to ${names.at(-1)}, taken as one book.`;
}

/** `found` are the files, or a promise of them. Nothing is sent but their names until the editor agrees. */
export async function offer(found) {
  notice("intake");
  try {
    const files = await found;
    ask(files, await post("intake/offer", { files: listed(files) }));
  } catch (error) {
    notice("intake", error.message, { Dismiss: () => {} });
  }
}

function ask(files, choices) {
  const purposes = Object.keys(PURPOSES).filter((one) => one === "source" || choices.sources[one].length);
  const inputs = {
    purpose: select(
      "purpose",
      purposes.map((one) => new Option(PURPOSES[one], one)),
    ),
    source: select("source", []),
    name: Object.assign(element("input"), {
      name: "name",
      value: choices.name,
      spellcheck: false,
      autocomplete: "off",
    }),
    language: select("language", [
      new Option("As the text shows", ""),
      ...choices.languages.map(({ code, name }) => new Option(name, code)),
    ]),
  };
  const rows = {
    purpose: labelled("Add as", inputs.purpose),
    source: labelled("Of the source", inputs.source),
    name: labelled("Name, in small letters, digits and hyphens", inputs.name),
    language: labelled("Language", inputs.language),
  };
  inputs.purpose.onchange = () => {
    const purpose = inputs.purpose.value;
    const option = ({ id, title }) =>
      new Option(title === id ? id : `${id}: ${title}`, id, false, id === session.view.page?.source);
    inputs.source.replaceChildren(...(choices.sources[purpose] ?? []).map(option));
    rows.purpose.hidden = purposes.length === 1;
    rows.source.hidden = purpose === "source";
    rows.name.hidden = rows.language.hidden = purpose === "images";
  };
  inputs.purpose.onchange(null);

  // A refusal brings the same fields back, with what was typed in them.
  const show = (complaint = "") => {
    const content = [complaint && element("p", "notice", complaint), element("p", "intake-small", summary(files))];
    const form = dialog("Add to the edition", [...content.filter(Boolean), ...Object.values(rows)], {
      label: "Import",
      send: () => {
        const values = Object.fromEntries(Object.entries(inputs).map(([key, { value }]) => [key, value]));
        post("intake/begin", { ...values, files: listed(files) }).then(
          (job) => carryOut(job, files),
          (error) => show(error.message),
        );
      },
    });
    form.classList.add("intake-form");
    if (rows.name.hidden) inputs.source.focus();
  };
  show();
}
