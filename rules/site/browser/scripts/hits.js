// Mark the words that a search found: in its results, and where a result leads.
import { element } from "#site/common.js";

const KEY = "rulebook-hits";
const WORD = /([\p{L}\p{M}\p{N}]+)/u;
const SPELT = { œ: "oe", æ: "ae", ß: "ss" };

// As `searchable` in search.py folds the index.
export const fold = (text) =>
  text
    .toLowerCase()
    .replace(/[œæß]/g, (letter) => SPELT[letter])
    .normalize("NFKD")
    .replace(/\p{M}/gu, "");

const asMark = (...content) => element("mark", {}, ...content);

// `found` is a list of folded words.
export function mark(root, found) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter((one) => !one.parentElement.closest("button, svg, .rb-controls, .rb-basis"))) {
    const parts = text.data.split(WORD).map((part, n) => (n % 2 && found.includes(fold(part)) ? asMark(part) : part));
    if (parts.some((part) => part instanceof Node)) text.replaceWith(...parts);
  }
}

// A misread word is in a layer that may be hidden, so its correction is marked too.
function markCorrections(root) {
  const corrections = root.querySelectorAll(".rb-established .rb-fix");
  root.querySelectorAll(".rb-raw .rb-fix").forEach((misread, n) => {
    const fix = corrections[n];
    if (misread.querySelector("mark") && !fix.querySelector("mark")) fix.append(asMark(...fix.childNodes));
  });
}

// They travel beside the address, so that one copied for a citation stays clean.
export function sendTo(href, found) {
  try {
    sessionStorage.setItem(KEY, JSON.stringify({ href, found }));
  } catch {
    // Storage may be forbidden; the page is then shown unmarked.
  }
}

function receive() {
  try {
    const sent = JSON.parse(sessionStorage.getItem(KEY));
    sessionStorage.removeItem(KEY);
    return sent?.href === location.href ? sent.found : null;
  } catch {
    return null;
  }
}

const found = receive();
if (found) {
  const root = document.getElementById(decodeURIComponent(location.hash.slice(1))) ?? document.querySelector("main h1");
  mark(root, found);
  markCorrections(root);
}
