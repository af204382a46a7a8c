// Start the desk, choose its view, and notice what changes elsewhere.
import { byId, get, notice, say } from "./api.js";
import "./commands.js";
import "./boxes/index.js";
import "./grounds/index.js";
import "./intake/index.js";
import "./markup/index.js";
import "./page-list/index.js";
import "./publishing/index.js";
import { showOther, VIEWS } from "./overview.js";
import { check } from "./panel.js";
import { failed, keys, load, send, session } from "./session.js";
import { enter, proof, refresh } from "./text.js";

const POLL_MILLISECONDS = 1500;
/** Where a field is, by the start of its name. */
const VIEW_OF = { term: "#glossary", pages: "#pages", outline: "#outline", grounds: "#grounds" };
/** The revision and the code that were last checked, and the revision and faults at the last poll. */
const seen = Object.seal({ checked: "", polled: "", faults: "", isChecking: false });

const viewName = () => Object.keys(VIEWS).find((name) => location.hash === `#${name}`) ?? "text";

async function route(hash) {
  const [, clause] = hash.match(/^#text\/(.+)/) ?? [];
  if (hash.startsWith("#page/")) await load({ clause: decodeURIComponent(hash.slice(1)) });
  else if (clause || !session.view) await load(clause ? { clause } : {});
  const name = Object.keys(VIEWS).find((one) => hash === `#${one}`) ?? "text";
  const isText = name === "text" && Boolean(session.view.page);
  if (!isText) await showOther(name);
  byId("view-text").hidden = !isText;
  byId("view-other").hidden = isText;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  if (!isText) {
    history.replaceState(null, "", hash);
    return byId("view-other").focus();
  }
  enter();
}

async function retrace(action) {
  await send({ action });
  if (byId("view-text").hidden) await route(`#${viewName()}`);
}

/** Typing that an earlier tab could not save. Each field shows its own again when it is opened. */
function offerLeftOvers(names) {
  for (const name of names) {
    const [place, typed] = [name.split(" ")[0], session.typing.get(name)];
    const hash = place.includes(":") ? (VIEW_OF[place.split(":")[0]] ?? "#book") : `#text/${place}`;
    notice(name, typed && `Typed but not saved, at ${name}: « ${typed.value} »`, {
      "Go there": () => keys.run(() => route(hash)),
      Discard: () => {
        session.typing.delete(name);
        keys.run(refresh);
      },
    });
  }
}

/** Once the files are mended, the refusal to change them goes too. */
function showUnreadable(faults) {
  if (seen.faults && !faults) notice("failure");
  seen.faults = faults;
  notice("unreadable", faults);
}

async function poll() {
  const before = session.view;
  const state = await get("state", { source: before.page?.source ?? "" });
  notice("gone");
  showUnreadable(state.unreadable.join("\n"));
  const isStale = state.revision !== before.revision;
  const isFree = !keys.isBusy && !proof.isTyping && !document.querySelector("dialog") && before === session.view;
  // While a broken file hides this source, its page and the cursor stay as they are.
  const isHidden = state.unreadable.length && before.page && !state.sources.some(({ id }) => id === before.page.source);
  if (isFree && !isHidden && (isStale || state.corrector !== before.corrector)) {
    keys.run(async () => {
      await refresh();
      if (isStale) say("Reloaded: the edition was changed elsewhere");
      const isTyping = document.activeElement.matches("input, textarea");
      if (byId("view-text").hidden && !isTyping) await route(location.hash);
    });
  }
  // Checking takes seconds, so it waits for a pause, and for code or faults that make it matter.
  const version = `${state.revision} ${state.code}`;
  const { faults = [], functions = {} } = session.checked ?? {};
  const matters = !seen.checked.endsWith(` ${state.code}`) || faults.length || Object.keys(functions).length;
  if (version !== seen.checked && matters && !seen.isChecking && (!seen.checked || version === seen.polled)) {
    Object.assign(seen, { checked: version, isChecking: true });
    check()
      .catch(failed)
      .finally(() => (seen.isChecking = false));
  }
  seen.polled = version;
}

async function keepPolling() {
  if (!document.hidden) {
    await poll().catch((error) => (error.isGone ? failed(error) : showUnreadable(error.message)));
  }
  setTimeout(keepPolling, POLL_MILLISECONDS);
}

session.watchers.push(({ title }) => {
  byId("title").textContent = title;
  document.title = `${title}: the editor’s desk`;
});
byId("help").onclick = () => {
  proof.focus();
  keys.help();
};
byId("undo").onclick = () => keys.run(() => retrace("undo").then(() => byId("view-text").hidden || proof.focus()));
keys.add("Anywhere", [
  [["u", "Ctrl+z"], "Undo", () => retrace("undo")],
  [["U", "Ctrl+Shift+z"], "Redo", () => retrace("redo")],
  [["?"], "These keys", () => keys.help()],
]);
addEventListener("hashchange", ({ newURL }) => keys.run(() => route(new URL(newURL).hash)));
addEventListener("beforeunload", (event) => {
  if (keys.isBusy || (session.typing?.keys().length && !session.typing.isStored)) event.preventDefault();
});
keys.run(async () => {
  await route(location.hash || "#text");
  const leftOvers = session.typing.keys();
  offerLeftOvers(leftOvers);
  session.watchers.push(() => leftOvers.forEach((name) => session.typing.get(name) || notice(name)));
  keepPolling();
});
