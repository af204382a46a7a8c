// A record as it is shown, beside its clause or in the list of them all.
import { button, count, element } from "#review/widgets.js";
import { keys, send } from "../session.js";
import { openForm } from "./form.js";
import { reload, verdictOn } from "./store.js";

const small = (...content) => element("p", "hint", ...content);
const said = (text) => element("p", "said", text);

function verdict(record) {
  const found = verdictOn(record);
  const box = (state, ...content) => element("div", `verdict ${state}`, ...content);
  if (found === undefined) return box("", "Running it…");
  if (found === null) return box("fails", "It cannot be run until the edition’s code loads. See Progress.");
  const wrong = found.cases.filter(({ agrees }) => !agrees);
  const which = (one) => (one.words ? `« ${one.words} »` : `Case ${found.cases.indexOf(one) + 1}`);
  const remarks = [
    ...(found.cases.length > 1
      ? wrong.map((x) => `${which(x)}: the book prints ${x.printed}; its rules give ${x.rules_give}.`)
      : []),
    ...wrong.filter(({ slip }) => slip).map(({ slip }) => `You take this for the book’s own slip. ${slip}`),
    ...Object.entries(found.rules_out).flatMap(([id, names]) =>
      names.map((name) => `It rules out the option ${name} of ${id}.`),
    ),
  ];
  const isExcused = found.cases.length && wrong.every(({ slip }) => slip);
  const hasNeedlessSlip = found.cases.some(({ agrees, slip }) => agrees && slip);
  if (hasNeedlessSlip) remarks.push("Take out the note of a slip, since the rules agree with the book.");
  if (wrong.length && !isExcused)
    remarks.push("Mend the example or the function. If the slip is the book’s, say why in the example.");
  const state = hasNeedlessSlip || !isExcused ? "fails" : found.agrees ? "agrees" : "";
  return box(
    state,
    element("p", "", `${found.agrees ? "✓" : "✗"} ${found.verdict}`),
    ...remarks.map((text) => small(text)),
  );
}

function callOf({ function: name, given, parts, moves, prints, odds }) {
  if (!name) return moves ? count(moves.split("\n").length, "move") : "A position";
  if (parts.length) return `${name}: ${count(parts.length, "case")}`;
  return `${name}: ${given.map((pair) => `${pair.name} ${pair.value}`).join("; ")} → ${odds || prints}`;
}

const BODIES = {
  witness: ({ form }) => [
    said(form.fact),
    small(
      [...form.works, form.printing && `printing ${form.printing}`, form.reads && `« ${form.reads} »`]
        .filter(Boolean)
        .join(", "),
    ),
  ],
  conjecture: ({ form }) => [said(form.reason)],
  reading: ({ form }) => [
    said(form.question),
    element(
      "ul",
      "",
      ...form.parts.map(({ meaning, name }, at) =>
        element("li", "", meaning, " ", element("code", "", name), !at && element("b", "", " Adopted")),
      ),
    ),
  ],
  example: (record) =>
    [record.form.words && said(`« ${record.form.words} »`), small(callOf(record.form)), verdict(record)].filter(
      Boolean,
    ),
};

/** `more` stands beside its buttons. */
export function card(record, more = null) {
  const { kind, section, id, form, isStored } = record;
  const remove = () => send({ action: "remove-record", kind, section, was: form }).finally(reload);
  const tool = (label, work) =>
    Object.assign(
      button("", label, () => keys.run(work)),
      { ariaLabel: `${label} the ${kind} ${id || `at ${form.clause}`}` },
    );
  return element(
    "article",
    `ground of-${kind}`,
    element("p", "label", element("span", "rb-basis", kind), id && element("code", "", id)),
    ...BODIES[kind](record),
    element(
      "p",
      "ground-tools",
      tool("Edit", () => openForm(record)),
      isStored && tool("Remove", remove),
      more,
    ),
  );
}
