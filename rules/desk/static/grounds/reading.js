// The form of a reading and its options.
import { element } from "#review/widgets.js";
import { action, groundsOf, group, hint, manner, one, prose, row, several, wordsAndName } from "./controls.js";

const BRINGS = { own: "What it rests on, if a witness or a conjecture", listed: "Only what I list" };
const blank = ({ choices }) => structuredClone(choices.blanks["reading.option"]);

function option(form, at, grounds) {
  const part = form.parts[at];
  const [meaning, name] = wordsAndName("What it means", part, "meaning", "name");
  part.bringing ??= part.brings.listed ? "listed" : "own";
  const adopt = () => form.parts.unshift(...form.parts.splice(at, 1));
  return group(
    at ? "Another option" : "The option that you adopt",
    row(meaning, name),
    prose("What speaks for it", part, "argument"),
    row(
      one("It rests on", part, "ground", [{ id: "", words: "What the reading bears on" }, ...grounds]),
      manner("It brings into force", part, "bringing", BRINGS),
    ),
    part.bringing === "listed" && several("In force only under this option", `brings-${at}`, part.brings.ids, grounds),
    element(
      "p",
      "proof-buttons",
      at > 0 && action("Adopt this one", adopt, "meaning"),
      form.parts.length > 2 && action("Remove this option", () => form.parts.splice(at, 1)),
    ),
  );
}

export const reading = {
  about: "A reading is a question that the text leaves open, with two or more answers, of which you adopt one.",
  fields(form, context) {
    const grounds = groundsOf(context, "clause", "witness", "conjecture");
    const [question, name] = wordsAndName("The question", form, "question", "name");
    while (form.parts.length < 2) form.parts.push(blank(context));
    return [
      question,
      row(one("It bears on", form, "near", grounds), name),
      hint(
        "An option rests on a clause, a witness or a conjecture. What it brings into force holds only when it is chosen.",
      ),
      ...form.parts.map((_, at) => option(form, at, grounds)),
      element(
        "p",
        "",
        action("Add an option", () => form.parts.push(blank(context)), "last meaning"),
      ),
    ];
  },
  sent(form) {
    const parts = form.parts.map(({ bringing, brings, ...part }) => ({
      ...part,
      brings: bringing === "listed" ? { listed: true, ids: brings.ids } : { listed: false, ids: [] },
    }));
    return { form: { ...form, parts } };
  },
};
