// "The rules in full", fetched from the game's own page when they are first unfolded.
import { element } from "#site/common.js";

async function pageAt(/** @type {string} */ address) {
  const answer = await fetch(address);
  if (!answer.ok) throw new Error(answer.statusText);
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  for (const link of page.querySelectorAll("a[href]")) link.href = new URL(link.getAttribute("href"), answer.url).href;
  return page;
}

// What its editor wrote out; or else the book's own rules, from every part of a long section.
async function rulesAt(address) {
  const first = await pageAt(address);
  const guide = first.getElementById("how-to-play");
  if (guide) {
    for (const unwanted of guide.querySelectorAll("h2, figure, .headerlink")) unwanted.remove();
    return [...guide.children];
  }
  const links = [...first.querySelectorAll(".rb-pager[data-anchors] a:not([aria-current])")];
  const parts = [first, ...(await Promise.all(links.map((link) => pageAt(link.href))))];
  return parts.flatMap((part) => [...part.querySelectorAll(".rb-row:has(.rb-permalink)")].flatMap(sentenceOf));
}

// In translation if there is one, after the mark of its basis, which leads to the clause.
function sentenceOf(/** @type {Element} */ row) {
  const find = (selector) => row.querySelector(`.rb-left ${selector}`);
  const words = find(".rb-translation") ?? find(".rb-established") ?? find(".rb-words") ?? find(".rb-ours");
  if (!words || find(".rb-left-out")) return [];
  const source = { href: find(".rb-permalink").href, ariaLabel: `Source: ${find(".rb-basis").lastChild.textContent}` };
  const said = element("span", { lang: words.closest("[lang]")?.lang ?? "" }, words.textContent);
  return element("p", { className: "rb-sentence" }, element("a", source, find(".rb-mark")), said);
}

// If they cannot be had, the link to the page stays, and the next unfolding tries again.
export function fillWhenOpened(/** @type {HTMLElement} */ guide) {
  guide.addEventListener("toggle", async function fill() {
    const rules = await rulesAt(guide.dataset.address).catch(() => []);
    if (!rules.length) return;
    guide.lastElementChild.replaceChildren(...rules);
    guide.removeEventListener("toggle", fill);
  });
}
