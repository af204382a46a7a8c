// The search page. Pagefind ranks the records; this shows them.
(() => {
  const PAGE = 30;
  const BASES = ["text", "witness", "conjecture"];
  const EXCERPT = 320;
  const index = new URL("pagefind/pagefind.js", document.currentScript.src);
  const [status, list, more] = ["found", "results", "more"].map((id) => document.getElementById(id));
  const query = new URLSearchParams(location.search).get("q") ?? "";
  document.querySelector(".query input").value = query;

  // As `searchable` in search.py folds the index.
  const fold = (text) =>
    text.toLowerCase().replaceAll("œ", "oe").replaceAll("æ", "ae").normalize("NFKD").replace(/\p{M}/gu, "");
  const all = fold(query).match(/[\p{L}\p{N}]+/gu) ?? [];
  const unelided = fold(query).replace(/(?<!\p{L})(?:[cdjlmnst]|qu)['’](?=\p{L})/gu, "");
  const words = unelided.match(/[\p{L}\p{N}]+/gu) ?? all;
  const isSought = (word) => words.some((sought) => fold(word).startsWith(sought));

  function element(name, properties, ...children) {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  }

  function excerpt(text, properties) {
    if (text.length > 2 * EXCERPT) {
      const first = [...text.matchAll(/[\p{L}\p{N}]+/gu)].find(([word]) => isSought(word))?.index ?? 0;
      const start = text.lastIndexOf(" ", first - EXCERPT / 4) + 1;
      text = `${start ? "… " : ""}${text.slice(start, start + EXCERPT).replace(/ \S*$/, "")} …`;
    }
    const parts = text.split(/([\p{L}\p{M}\p{N}]+)/u);
    return element("p", properties, ...parts.map((p, n) => (n % 2 && isSought(p) ? element("mark", {}, p) : p)));
  }

  function shown({ meta }) {
    const kind = element("span", { className: `rb-basis ${BASES.includes(meta.kind) ? `rb-${meta.kind}` : ""}` }, meta.kind);
    const link = element("a", { href: new URL(`../../${meta.href}`, index) }, meta.title);
    const item = element("li", {}, element("p", { className: "rb-label" }, kind, link));
    if (meta.text) item.append(excerpt(meta.text, { lang: meta.language }));
    if (meta.gloss) item.append(excerpt(meta.gloss, { className: "rb-note" }));
    return item;
  }

  async function search() {
    status.textContent = "Searching…";
    const pagefind = await import(index);
    const { results } = await pagefind.search(words.join(" "));
    const total = results.length;
    more.onclick = async () => {
      const records = await Promise.all(results.splice(0, PAGE).map((result) => result.data()));
      list.append(...records.map(shown));
      more.hidden = !results.length;
    };
    await more.onclick();
    status.textContent = `${total || "No"} result${total === 1 ? "" : "s"} for “${query}”.`;
  }

  if (words.length) {
    search().catch(() => {
      status.textContent = "The index could not be loaded. Searching needs a web server: try “rulebook serve”.";
    });
  }
})();
