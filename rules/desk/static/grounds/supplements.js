// The forms of a witness and of a conjecture.
import { element } from "#review/widgets.js";
import { action, groundsOf, group, hint, line, one, prose, row, several, wordsAndName } from "./controls.js";

function nearAndName(form, context, name) {
  const places = [{ id: "", words: "No one clause" }, ...groundsOf(context, "clause", "gap")];
  return row(one("It bears on", form, "near", places), name);
}

function newWork(form) {
  if (!form.work) {
    const blank = { title: "", authors: "", year: "", url: "" };
    return element(
      "p",
      "",
      action("Add a book that is not listed", () => (form.work = blank), "title"),
    );
  }
  return group(
    "A new book or page",
    row(line("Title", form.work, "title"), line("Authors, between semicolons", form.work, "authors")),
    row(line("Year", form.work, "year"), line("Address", form.work, "url", { placeholder: "https://…" })),
    hint("Its other details can be filled in later, under Book."),
  );
}

function printing(form, { choices, clause }) {
  if (!choices.printings.length && !form.printing) return [];
  const variants = clause?.variants.filter(({ kind }) => kind === "substantive") ?? [];
  const printings = [{ id: "", words: "None" }, ...choices.printings];
  return [
    one("Or another printing of this book", form, "printing", printings, { redraws: true }),
    form.printing && prose("Its own words", form, "reads", "Leave this empty if the point is that it omits something"),
    form.printing && variants.length > 0 && hint(`The variants here: ${variants.map(({ text }) => text).join("; ")}`),
  ];
}

export const witness = {
  about:
    "A witness is another book, or another printing of this one, that tells what this text leaves out or tells it otherwise.",
  fields(form, context) {
    const [fact, name] = wordsAndName("What it tells, in your words", form, "fact", "id", `${context.section}.`);
    return [
      fact,
      several("The books that say so", "works", form.works, context.choices.works),
      newWork(form),
      ...printing(form, context),
      nearAndName(form, context, name),
    ];
  },
  sent: ({ work, ...form }) => ({ form: { ...form, reads: form.printing && form.reads }, work: work ?? {} }),
};

export const conjecture = {
  about: "A conjecture is a rule of your own, for a point on which no book says anything.",
  fields(form, context) {
    const [reason, name] = wordsAndName("What you suppose, and why", form, "reason", "id", `${context.section}.`);
    return [reason, nearAndName(form, context, name)];
  },
  sent: (form) => ({ form }),
};
