// The form of one of the book's examples: a value, odds, a table or a specimen game.
import { element } from "#review/widgets.js";
import { session } from "../session.js";
import { action, adder, groundsOf, group, hint, line, manner, one, prose, row, several } from "./controls.js";

const SHAPES = { value: "A value", odds: "Odds", table: "A table of cases", game: "A position, or a line of moves" };
const NOTATION =
  "Type a number, yes, no, a word, or cards such as 5S 10H. Put what the book does not name in square brackets, " +
  'as in [KH] or 4[S]. Commas make a list, (5C) is a list of one, and "quotes" keep a text as it is.';
const CHANCES = [
  { id: "draw: 5", words: "Any five cards of the pack" },
  { id: "draw: 1, from: AS KS QS JS, without: AS", words: "Any one of some cards" },
  { id: "dice: 2", words: "Any throw of two dice" },
  { id: "dice: 1, faces: 8", words: "Any throw of a die with eight faces" },
];
// Each key's label, and a sample of its value.
const START = {
  hands: ["The hands, from seat 0", "5D [9C], 6S 6H, [2S 3H]"],
  stock: ["The stock, top card first", "8H 8D AS"],
  players: ["The number of players", "3"],
  dealer: ["The dealer’s seat", "2"],
  places: ["What is in each place", "15: black-king, c1: KS 7D"],
  rolls: ["The throws to come", "6, 6, 3, 4"],
  balances: ["What each seat has", "20, 8"],
  pools: ["What the pools hold", "pot: 3"],
  readings: ["Readings taken otherwise", "reading: option"],
  agreements: ["Agreements", "stake: 2"],
  deals: ["The number of deals", "1"],
};
const OUTCOME = {
  to_move: ["The seat to move", "1"],
  allowed: ["Moves that may be made next", "6S, 6H"],
  forbidden: ["Moves that may not", "7S, 7H"],
  winners: ["The seats that won", "0, 2"],
  balances: ["What each seat has", "20, 8"],
  pools: ["What the pools hold", "pot: 3"],
  facts: ["Named facts", "trump: H"],
  pays: ["Payments: payer, payee, amount", "(0, bank, 20), (1, 0, 2)"],
  cites: ["Clauses applied on the way", ""],
};

const shapeOf = (form) => (form.parts.length ? "table" : form.odds ? "odds" : form.function ? "value" : "game");
const blankRow = ({ choices }) => structuredClone(choices.blanks["example.row"]);
const pairFor = (pairs, name) => pairs.find((pair) => pair.name === name) ?? pairs[pairs.push({ name, value: "" }) - 1];
const filled = (pairs) => pairs.filter(({ value }) => value);
const slip = (of) => prose("If the book is wrong, why", of, "slip", "Only for a slip of the book’s own");
const words = (of) => prose("The book’s words", of, "words", "Quoted exactly, or left empty");

/** As an example of this section names each reading. */
function readingsOf({ records, section }) {
  const all = records.filter(({ kind }) => kind === "reading");
  const named = all.map((one) => ({ ...one.form, id: one.section === section ? one.form.name : one.id }));
  return named.sort((a, b) => Number(a.id.includes(".")) - Number(b.id.includes(".")));
}

/** Those that implement the clause come first, and then the rest of its section's. */
function functionsFor(form, { section }) {
  const own = session.checked?.functions[form.clause]?.map(({ name }) => name) ?? [];
  const all = Object.entries(session.checked?.signatures ?? {}).map(([name, takes]) => {
    const [home, bare] = name.split(".");
    const rank = home !== section ? 2 : own.includes(bare) ? 0 : 1;
    const group = ["Of this clause", "Of this section", "Of other sections"][rank];
    return { id: rank < 2 ? bare : name, name, takes, words: `takes ${takes.join(", ") || "nothing"}`, rank, group };
  });
  return all.sort((a, b) => a.rank - b.rank);
}

function given(of, takes, context) {
  const offers = readingsOf(context)
    .filter(({ id }) => !id.includes("."))
    .flatMap(({ id, question, parts }) => [
      { id: `reading: ${id}`, words: `The option in force: ${question}` },
      ...parts.map(({ name, meaning }) => ({ id: `reading: ${id}, is: ${name}`, words: `Yes or no: ${meaning}` })),
    ]);
  const names = new Set([...takes, ...filled(of.given).map(({ name }) => name)]);
  const field = (name) =>
    line(`Given ${name}`, pairFor(of.given, name), "value", { name: `given-${name}`, offers: [...CHANCES, ...offers] });
  return row(...[...names].map(field));
}

const event = (of) => [
  line("Of the value", of, "when", { placeholder: "yes" }),
  line("Or of at least", of, "at_least"),
];
const result = (of, shape) =>
  shape === "odds"
    ? row(line("The book’s odds", of, "odds", { placeholder: "7 to 2 against" }), ...event(of))
    : line("The book prints", of, "prints");

function rows(form, takes, context) {
  if (!form.parts.length) form.parts.push(blankRow(context), blankRow(context));
  const each = form.parts.map((part, at) => {
    part.shape ??= part.odds ? "odds" : "value";
    return group(
      `Case ${at + 1}`,
      row(words(part), manner("The book gives", part, "shape", { value: SHAPES.value, odds: SHAPES.odds })),
      given(part, takes, context),
      result(part, part.shape),
      slip(part),
      form.parts.length > 1 &&
        element(
          "p",
          "",
          action("Remove this case", () => form.parts.splice(at, 1)),
        ),
    );
  });
  const add = () => form.parts.push({ ...blankRow(context), shape: form.parts.at(-1).shape });
  return [...each, element("p", "", action("Add a case", add, "last words"))];
}

function call(form, context) {
  const functions = functionsFor(form, context);
  if (!form.function && functions[0]?.rank === 0) form.function = functions[0].id;
  const isMeant = ({ id, name }) => [id, name].includes(form.function);
  const { takes = [] } =
    functions.find(isMeant) ?? functions.find(({ name }) => name.endsWith(`.${form.function}`)) ?? {};
  const hasOdds = [form, ...form.parts].some(({ shape, odds }) => shape === "odds" || odds);
  const shared = () => group("The same in every case", given(form, takes, context), hasOdds && row(...event(form)));
  return [
    one("The rule function", form, "function", functions, { redraws: true }),
    !functions.length && hint("No rule function was found. Write one first, or mend the fault that Progress shows."),
    hint(NOTATION, hasOdds && " Odds need a given value such as draw: 5 for any five cards, or dice: 2 for any throw."),
    ...(form.shape === "table"
      ? [shared(), ...rows(form, takes, context)]
      : [given(form, takes, context), result(form, form.shape), slip(form)]),
  ];
}

/** The keys that are in use, and a list from which to add another. */
function keyed(legend, form, key, labels, offers) {
  const field = (pair) => {
    const [label, sample] = labels[pair.name] ?? [pair.name, ""];
    const placeholder = sample && `such as ${sample}`;
    return line(label, pair, "value", { name: `${key}-${pair.name}`, placeholder, offers: offers[pair.name] });
  };
  const rest = Object.keys(labels).filter((name) => !form[key].some((pair) => pair.name === name));
  const choices = rest.map((id) => ({ id, words: labels[id][0] }));
  const add = (name) => `${key}-${pairFor(form[key], name).name}`;
  return group(legend, ...form[key].map(field), adder("Add", key, choices, add));
}

function game(form, context) {
  const readings = readingsOf(context);
  const options = readings.flatMap(({ id, parts }) =>
    parts.map(({ name, meaning }) => ({ id: `${id}: ${name}`, words: meaning })),
  );
  const offers = { readings: options, cites: groundsOf(context, "clause", "witness", "conjecture") };
  const moves = prose("The moves, one to a line", form, "moves", "11-15\n22-18 | the book’s words on this move");
  moves.onkeydown = (pressed) =>
    pressed.key === "Enter" && !pressed.ctrlKey && !pressed.metaKey && pressed.stopPropagation();
  const games = context.sections.map(({ id, title }) => ({ id, words: title }));
  return [
    one("The game", form, "game", [{ id: "", words: "This section’s" }, ...games]),
    hint(NOTATION, " Seats are counted from 0."),
    keyed("The position, if the game does not begin as usual", form, "start", START, offers),
    moves,
    keyed("What the book says comes of it", form, "outcome", OUTCOME, offers),
    several(
      "Also try it under these readings",
      "bears_on",
      form.bears_on,
      readings.map(({ id, question }) => ({ id, words: question })),
    ),
    slip(form),
  ];
}

/** Less what was typed for another shape. */
function caseOf({ shape, ...of }) {
  const unused = {
    value: { odds: "", when: "", at_least: "" },
    odds: { prints: "" },
    table: { prints: "", odds: "", slip: "" },
    game: { function: "", given: [], prints: "", odds: "", when: "", at_least: "" },
  };
  return { ...of, given: filled(of.given), ...unused[shape] };
}

export const example = {
  about: "An example is a count, some odds or a game that the book works out. It is run against your rule functions.",
  fields(form, context) {
    form.shape ??= context.isNew ? "value" : shapeOf(form);
    const clauses = groundsOf(context, "clause").filter(({ id }) => id.startsWith(`${context.section}.`));
    return [
      row(manner("The book gives", form, "shape", SHAPES), one("In the clause", form, "clause", clauses)),
      words(form),
      ...(form.shape === "game" ? game : call)(form, context),
      prose("Your note", form, "note"),
    ];
  },
  sent(form) {
    const play = form.shape === "game" ? {} : { game: "", start: [], moves: "", outcome: [], bears_on: [] };
    return { form: { ...caseOf(form), ...play, parts: form.shape === "table" ? form.parts.map(caseOf) : [] } };
  },
};
