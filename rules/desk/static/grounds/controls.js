// The controls of a form. Each shows one key of an object, and writes there only when it is used.
import { button, element } from "#review/widgets.js";
import { get } from "../api.js";
import { labelled } from "../fields.js";

/** @typedef {{ id: string, words?: string, group?: string }} Choice */

export const hint = (...content) => element("p", "hint", ...content);
export const row = (...content) => element("div", "row", ...content);
export const group = (legend, ...content) => element("fieldset", "", element("legend", "", legend), ...content);
const said = ({ id, words = "" }) => (id && words ? `${id} — ${words}` : id || words);

/** The form is drawn again, and the focus goes to the control of this name if there is one. */
export const redraw = (node, focus = "") =>
  node.dispatchEvent(new CustomEvent("redraw", { bubbles: true, detail: focus }));

export const action = (label, work, focus = "") =>
  button("", label, ({ target }) => {
    work();
    redraw(target, focus);
  });

function bound(input, of, key, name) {
  return Object.assign(input, { name, value: of[key], oninput: () => (of[key] = input.value) });
}

export function prose(label, of, key, placeholder = "") {
  return labelled(label, Object.assign(bound(element("textarea"), of, key, key), { placeholder, rows: 1 }));
}

/** `offers` are suggested as one types. */
export function line(label, of, key, { name = key, placeholder = "", offers = [] } = {}) {
  const input = Object.assign(bound(element("input"), of, key, name), {
    placeholder,
    autocomplete: "off",
    spellcheck: false,
  });
  const made = labelled(label, input);
  if (offers.length) {
    const list = element("datalist", "", ...offers.map(({ id, words }) => new Option(words, id)));
    list.id = crypto.randomUUID();
    input.setAttribute("list", list.id);
    made.append(list);
  }
  return made;
}

/** A field of words, and one for a name. The name that would be made of the words shows in it. */
export function wordsAndName(label, of, wordsKey, nameKey, prefix = "") {
  const words = prose(label, of, wordsKey);
  const name = line(prefix ? "Id" : "Name", of, nameKey, { placeholder: "made from your words" });
  words.onchange = async () => {
    const proposed = await get("grounds/name", { words: of[wordsKey].slice(0, 500) }).catch(() => null);
    if (proposed?.name) name.querySelector("input").placeholder = prefix + proposed.name;
  };
  return [words, name];
}

/** @param {Choice[]} choices */
function select(choices) {
  const option = (choice) => new Option(said(choice), choice.id);
  const groups = [...Map.groupBy(choices, (choice) => choice.group ?? "")];
  return element(
    "select",
    "",
    ...groups.flatMap(([label, some]) =>
      label ? [Object.assign(element("optgroup", "", ...some.map(option)), { label })] : some.map(option),
    ),
  );
}

/** What is stored is always among the choices. @param {Choice[]} choices */
export function one(label, of, key, choices, { redraws = false } = {}) {
  const all = choices.some(({ id }) => id === of[key])
    ? choices
    : [{ id: of[key], words: of[key] ? "" : "Choose…" }, ...choices];
  const input = bound(select(all), of, key, key);
  if (redraws) input.onchange = () => redraw(input);
  return labelled(label, input);
}

/** Like `one`, for choices that are only words, and that change the rest of the form. */
export function manner(label, of, key, wordsById) {
  const input = element("select", "", ...Object.entries(wordsById).map(([id, words]) => new Option(words, id)));
  return labelled(label, Object.assign(bound(input, of, key, key), { onchange: () => redraw(input) }));
}

/** A list to choose from and a button, so that arrow keys can pass over a choice without adding it. */
export function adder(label, name, choices, add) {
  const input = Object.assign(select([{ id: "", words: "Choose…" }, ...choices]), { name });
  const take = () => input.value && add(input.value);
  let isByKeys = false;
  input.onpointerdown = () => (isByKeys = false);
  input.onkeydown = (event) => {
    isByKeys = true;
    if (event.key !== "Enter" || !input.value) return;
    event.preventDefault();
    event.stopPropagation();
    adding.click();
  };
  input.onchange = () => isByKeys || adding.click();
  const adding = button("", "Add", () => redraw(input, take() || ""));
  return element("div", "adder", labelled(label, input), adding);
}

/** Any number of the choices, in the list `ids`. @param {Choice[]} choices */
export function several(label, name, ids, choices) {
  const chosen = ids.map((id, at) => {
    const remove = Object.assign(
      action("Remove", () => ids.splice(at, 1), name),
      { ariaLabel: `Remove ${id}` },
    );
    return element("li", "", element("span", "", said(choices.find((choice) => choice.id === id) ?? { id })), remove);
  });
  const rest = choices.filter(({ id }) => !ids.includes(id));
  return element(
    "div",
    "several",
    adder(label, name, rest, (id) => ids.push(id) && name),
    element("ul", "", ...chosen),
  );
}

/** Those of these kinds, by section. The section in hand comes first. */
export function groundsOf({ choices, section }, ...kinds) {
  const all = choices.grounds
    .filter(({ kind }) => kinds.includes(kind))
    .map(({ id, kind, words }) => ({
      id,
      words,
      group: `${id.split(".")[0]}: ${kind === "witness" ? "witnesses" : `${kind}s`}`,
    }));
  const isOwn = ({ id }) => id.startsWith(`${section}.`);
  return [...all.filter(isOwn), ...all.filter((choice) => !isOwn(choice))];
}
