// The views other than the text: progress, the glossary, and the book's details.
import { button, count, element } from "#review/widgets.js";
import { byId, get } from "./api.js";
import { ask, Field, labelled } from "./fields.js";
import { check } from "./panel.js";
import { failed, keys, send } from "./session.js";

const WORK = ["read", "translated", "implemented"];
const LONG = ["provenance", "credit", "note", "summary", "meaning", "watch", "words"];
const LABELS = {
  short: "Short title",
  authors: "Authors, between semicolons",
  container: "Part of",
  url: "Address",
  work: "Its work’s id",
  watch: "Flag corrections to",
  words: "Words taught as right",
  forms: "Other forms",
  grounds: "Clauses",
};
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const link = (clause, ...content) =>
  clause ? Object.assign(element("a", "", ...content), { href: `#text/${clause}` }) : element("span", "", ...content);
const meter = ({ done, of }, work) =>
  Object.assign(element("progress"), { max: of || 1, value: done, ariaLabel: work });

async function progress() {
  const { whole, sections } = await get("standing");
  const kinds = WORK.filter((work) => work !== "translated" || whole.translated.of);
  const figure = (work) =>
    element(
      "div",
      "",
      element("b", "", whole[work].done.toLocaleString("en")),
      ` of ${whole[work].of.toLocaleString("en")} ${work}`,
      meter(whole[work], work),
      whole[work].next && link(whole[work].next, "Go to the next"),
    );
  const row = (section) =>
    element(
      "tr",
      "",
      element("th", "", link(section.first, section.name)),
      ...kinds.map((work) =>
        element(
          "td",
          "",
          meter(section[work], work),
          link(section[work].next, `${section[work].done} of ${section[work].of}`),
        ),
      ),
    );
  const faults = element("div", "", element("h2", "", "Faults"), element("p", "", "Checking…"));
  check().then(
    (checked) =>
      faults.replaceChildren(
        element("h2", "", checked.faults.length ? count(checked.faults.length, "fault") : "No faults"),
        checked.faults.length
          ? ""
          : element(
              "p",
              "",
              "The text, the links and the examples agree. ",
              element("code", "", "rulebook serve"),
              " builds the site.",
            ),
        ...checked.faults.map(({ clause, place, message }) =>
          element("p", "fault", link(clause, element("code", "", place ?? "")), " ", message),
        ),
      ),
    failed,
  );
  return [
    element("h2", "", "Where the work stands"),
    element("div", "figures", ...kinds.map(figure)),
    faults,
    element("h2", "", "Sections"),
    element(
      "table",
      "",
      element("thead", "", element("tr", "", ...["section", ...kinds].map((name) => element("th", "", capital(name))))),
      element("tbody", "", ...sections.map(row)),
    ),
  ];
}

async function forms(table, heading, extra = null) {
  const { records } = await get("records", { table });
  return records.map((record) =>
    element(
      "section",
      `record ${table}`,
      heading && element("h3", "", heading(record)),
      ...record.fields.map(([field, stored]) => {
        const input = element(LONG.includes(field) ? "textarea" : "input");
        new Field(input).show(`${table}:${record.key} ${field}`, stored, async (was, value) => {
          await send({ action: "field", table, key: record.key, field, was, value });
          if (field === "term") record.key = value.trim().normalize();
        });
        return Object.assign(labelled(LABELS[field] ?? capital(field), input), { className: field });
      }),
      extra?.(record),
    ),
  );
}

async function glossary() {
  const add = () =>
    ask("term:new", "Add to the glossary", { Term: {}, Meaning: { long: true } }, (term, meaning) =>
      send({ action: "define", term, meaning, grounds: "" }).then(() => showOther("glossary")),
    );
  const remove = (record) =>
    button("", "Remove", () =>
      keys.run(() => send({ action: "undefine", term: record.key }).then(() => showOther("glossary"))),
    );
  return [
    element("h2", "", "Glossary"),
    element("p", "", button("proof-primary", "Add a term", add)),
    ...(await forms("term", null, remove)),
  ];
}

async function book() {
  const named = ({ key }) => key;
  const fields = { Title: {}, [LABELS.authors]: {}, Year: {}, [LABELS.url]: {} };
  const add = () =>
    ask("work:new", "Add a book", fields, (title, authors, year, url) =>
      send({ action: "add-work", work: { title, authors, year, url } }).then(() => showOther("book")),
    );
  const remove = ({ key }) =>
    element(
      "p",
      "whole",
      button("", "Remove this book", () =>
        keys.run(() => send({ action: "remove-work", work: key }).then(() => showOther("book"))),
      ),
    );
  return [
    element("h2", "", "The edition"),
    ...(await forms("edition")),
    element("h2", "", "Books"),
    element("p", "", button("", "Add a book", add)),
    ...(await forms("work", named, remove)),
    element("h2", "", "Sources"),
    ...(await forms("source", named)),
    element("h2", "", "Sections"),
    ...(await forms("section", named)),
  ];
}

/** By its name in the address, what makes each view. Other parts of the desk add their own. */
export const VIEWS = /** @type {Record<string, () => Promise<any[]> | any[]>} */ ({ progress, glossary, book });

export async function showOther(name) {
  byId("view-other").replaceChildren(element("div", "sheet-of-paper", ...(await VIEWS[name]())));
}
