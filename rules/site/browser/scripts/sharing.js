// A game comes to a table, and leaves it, in a link or a file.
import { copy, element } from "#site/common.js";

const LARGEST_FILE = 64 * 2 ** 20;

/**
 * @param {HTMLElement} table
 * @param {ReturnType<typeof import("#site/requests.js").requestsOf>} requests
 * @param {{open: (source: object, what: string) => Promise<void>, saved: () => string, refuse: (why: string) => void}} game
 */
export function sharingAt(table, { inTurn, ask }, { open, saved, refuse }) {
  const [file, done] = [".rb-file", ".rb-done"].map((part) => table.querySelector(part));

  // The link leaves the address, or a reload would go back to it.
  function openLink() {
    const link = location.hash.match(/^#game=(.*)/)?.[1];
    if (link === undefined) return;
    inTurn(async () => {
      await open({ link }, "link");
      history.replaceState(history.state, "", location.pathname + location.search);
    });
  }

  async function share() {
    if (!table.dataset.turn) return;
    const link = new URL(`#game=${(await ask("link")).link}`, location.href);
    if (await copy(link.href)) done.textContent = "Link copied. It holds every hand, and the moves so far.";
  }

  function download() {
    const name = `${table.dataset.game}.json`;
    const href = URL.createObjectURL(new Blob([saved()], { type: "application/json" }));
    element("a", { href, download: name }).click();
    done.textContent = `Open it here again, or run “rulebook replay ${name}”.`;
  }

  file.addEventListener("change", () => {
    const [chosen] = file.files;
    if (chosen?.size > LARGEST_FILE) return refuse("That file is over the limit of 64 MB.");
    const reader = new FileReader();
    reader.onloadend = () => {
      file.value = "";
      if (reader.error) refuse("That file cannot be read.");
      else inTurn(() => open({ file: `${reader.result}`.split(",")[1] ?? "" }, "file"));
    };
    if (chosen) reader.readAsDataURL(chosen);
  });

  addEventListener("hashchange", openLink);
  const actions = { "choose-file": () => file.click(), share: () => inTurn(share), download: () => inTurn(download) };
  return Object.seal({ openLink, actions });
}
