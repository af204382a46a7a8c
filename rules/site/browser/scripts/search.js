// The search page. Pagefind finds and scores the records; this sifts and shows them.
import { element, plural } from "#site/common.js";
import { fold, mark, sendTo } from "#site/hits.js";

const PAGE = 30;
const EXCERPT = 320;
const WORDS = /[\p{L}\p{M}\p{N}]+/gu;
const BASES = ["text", "witness", "conjecture"];
const FIRST_KINDS = ["game", "section", "glossary"]; // among records that bear the name sought
const index = import.meta.resolve("#static/pagefind/0/pagefind.js");
const [status, list, more] = ["found", "results", "more"].map((id) => document.getElementById(id));
const query = new URLSearchParams(location.search).get("q") ?? "";
document.querySelector(".query input").value = query;

const wordsOf = (text) => fold(text).match(WORDS) ?? [];
const unelided = wordsOf(fold(query).replace(/(?<!\p{L})(?:[cdjlmnst]|qu)['’](?=\p{L})/gu, ""));
const words = unelided.length ? unelided : wordsOf(query);
const phrases = [...query.matchAll(/["“«]([^"“”«»]+)["”»]/g)].map(([, phrase]) => wordsOf(phrase));

async function matchedWords(result) {
  const content = (await result.data()).content.split(" ");
  return result.words.flatMap((at) => wordsOf(content[at] ?? ""));
}

// The results whose text has a word that starts so, or has the same stem. Pagefind gives more: it
// searches what is only there to be shown, and shortens an unknown word until something matches.
async function resultsFor(pagefind, word) {
  const results = (await pagefind.search(word)).results.filter((result) => result.words.length);
  const byId = (kept) => new Map(kept.map((result) => [result.id, result]));
  // Each costs a request, and the best few mostly settle it.
  for (const count of [3, PAGE]) {
    const sample = await Promise.all(results.slice(0, count).map(matchedWords));
    if (sample.flat().some((matched) => matched.startsWith(word))) return byId(results);
  }
  const sameStem = byId((await pagefind.search(`"${word}"`)).results);
  return byId(results.filter(({ id }) => sameStem.has(id)));
}

// A match is a record's result for each word.
async function load(match) {
  const record = JSON.parse((await match[0].data()).meta.record);
  const found = (await Promise.all(match.map(matchedWords))).flat();
  return { ...record, found: [...new Set([...words, ...found])] };
}

async function openIndex() {
  const [pagefind, parts] = await Promise.all([import(index), fetch(new URL("../parts.json", index))]);
  const others = Array.from({ length: (await parts.json()) - 1 }, (_, n) => new URL(`../${n + 1}/`, index).href);
  await Promise.all(others.map((part) => pagefind.mergeIndex(part)));
  return pagefind;
}

async function findMatches() {
  const pagefind = await openIndex();
  const [first, ...others] = await Promise.all([...new Set(words)].map((word) => resultsFor(pagefind, word)));
  const ids = async (term, filters = {}) =>
    new Set((await pagefind.search(term, { filters })).results.map(({ id }) => id));
  const withPhrases = await Promise.all(phrases.filter((one) => one.length).map((one) => ids(`"${one.join(" ")}"`)));
  const score = (match) => match.reduce((sum, result) => sum + result.score, 0);
  const matches = [...first.values()]
    .map((result) => [result, ...others.map((results) => results.get(result.id))])
    .filter((match) => match.every(Boolean) && withPhrases.every((has) => has.has(match[0].id)))
    .sort((a, b) => score(b) - score(a));

  const name = { any: [words.join(" "), wordsOf(query).join(" ")] };
  const [named, ...ranked] = await Promise.all([{ name }, { rank: "1" }, { rank: "2" }].map((by) => ids(null, by)));
  const byKind = ({ id }) => (ranked[0].has(id) ? 10 : ranked[1].has(id) ? 11 : 12);
  const rank = async (match) =>
    named.has(match[0].id) ? FIRST_KINDS.indexOf((await load(match)).kind) + 1 || 9 : byKind(match[0]);
  const ranks = await Promise.all(matches.map(async (match) => ({ match, rank: await rank(match) })));
  return ranks.sort((a, b) => a.rank - b.rank).map(({ match }) => match);
}

function excerpt(text, found) {
  if (text.length <= 2 * EXCERPT) return text;
  const first = [...text.matchAll(WORDS)].find(([word]) => found.includes(fold(word)))?.index ?? 0;
  const start = text.lastIndexOf(" ", first - EXCERPT / 4) + 1;
  return `${start ? "… " : ""}${text.slice(start, start + EXCERPT).replace(/ \S*$/, "")} …`;
}

function shown({ href, title, kind, text, language, gloss, others, found }) {
  const label = element("span", { className: `rb-basis ${BASES.includes(kind) ? `rb-${kind}` : ""}` }, kind);
  const link = element("a", { href: new URL(`../../../${href}`, index).href }, title);
  link.addEventListener("click", () => sendTo(link.href, found));
  const item = element("li", {}, element("p", { className: "rb-label" }, label, link));
  if (text) item.append(element("p", { lang: language }, excerpt(text, found)));
  if (gloss) item.append(element("p", { className: "rb-note" }, excerpt(gloss, found)));
  const seen = new Set(wordsOf(`${title} ${text} ${gloss}`));
  for (const [name, other] of others) {
    const fresh = wordsOf(other).filter((word) => found.includes(word) && !seen.has(word));
    fresh.forEach((word) => seen.add(word));
    if (fresh.length)
      item.append(element("p", { className: "rb-note" }, element("b", {}, `${name}: `), excerpt(other, fresh)));
  }
  mark(item, found);
  return item;
}

function notePlace() {
  const focused = [...list.children].indexOf(document.activeElement.closest("#results li"));
  history.replaceState({ count: list.children.length, top: scrollY, focused }, "");
}

async function search() {
  status.textContent = "Searching…";
  const matches = await findMatches();
  const total = matches.length;
  const show = async (count) => {
    const records = await Promise.all(matches.splice(0, count).map(load));
    list.append(...records.map(shown));
    more.hidden = !matches.length;
  };
  const focusOn = (n) => list.children[n]?.querySelector("a").focus({ preventScroll: true });

  const place = history.state; // set if the reader has come back, or reloaded
  await show(place?.count ?? PAGE);
  status.textContent = `${total || "No"} ${plural(total, "result")} for “${query}”.`;
  if (place) {
    await document.fonts.ready;
    scrollTo(0, place.top);
    focusOn(place.focused);
  }
  more.addEventListener("click", async () => {
    const next = list.children.length;
    await show(PAGE);
    focusOn(next);
    notePlace();
  });
  list.addEventListener("click", notePlace);
  addEventListener("scrollend", notePlace);
}

if (words.length) {
  search().catch(() => {
    status.textContent = "The index could not be loaded. Searching needs a web server: try “rulebook serve”.";
  });
} else if (query.trim()) {
  status.textContent = `No results for “${query}”.`;
}
