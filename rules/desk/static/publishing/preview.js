// The site's page for the clause in hand, beside the text.
import { count, element } from "#review/widgets.js";
import { byId, get, post } from "../api.js";
import { check } from "../panel.js";
import { session } from "../session.js";
import { cursorWatchers, proof, tool } from "../text.js";
import { faultRows } from "./faults.js";

const POLL_MILLISECONDS = 2000;
const state = Object.assign(element("span"), { id: "preview-state" });
const faults = Object.assign(element("div"), { id: "preview-faults" });
const frames = element("div", "preview-frames");
const strip = element("div", "strip", state, tool("Close the preview", togglePreview, "V"));
const pane = Object.assign(element("section", "", strip, faults, frames), { id: "preview", hidden: true });
pane.ariaLabel = "The site’s page";
byId("reading").before(pane);

/** The last answer, and the clause and revision that it was asked for. */
let last = null;
/** The frame in sight, its page, and the clause that it is scrolled to. */
let shown = null;
let isAsking = false;

const isOpen = () => !pane.hidden && !byId("view-text").hidden && !document.hidden;
const inHand = () => proof.passage?.id ?? "";

function isUpToDate() {
  if (last?.revision !== session.view.revision) return false;
  return last.clause === inHand() || Boolean(last.grounds?.includes(inHand()));
}

function scroll() {
  const clause = inHand();
  if (!shown?.grounds.includes(clause) || shown.clause === clause) return;
  shown.clause = clause;
  shown.frame.contentWindow.location.replace(`${shown.address}#${clause}`); // `src` would add to the history
}

/** The new page loads behind the old, so that nothing flickers. */
async function show({ address, grounds }, clause) {
  const frame = Object.assign(element("iframe"), { title: pane.ariaLabel, src: `${address}#${clause}` });
  frame.sandbox.add("allow-scripts", "allow-same-origin", "allow-popups", "allow-popups-to-escape-sandbox");
  frames.prepend(frame);
  await new Promise((loaded) => {
    frame.onload = loaded;
    setTimeout(loaded, POLL_MILLISECONDS); // a library may be slow to send its images
  });
  shown?.frame.remove();
  shown = { frame, address, grounds, clause };
}

/** Those that stop the page stand open. Others would only stop the building of the site. */
function drawFaults() {
  const found = session.checked?.faults ?? [];
  const drawn = JSON.stringify([last?.trouble, found]);
  if (faults.dataset.drawn === drawn) return;
  faults.dataset.drawn = drawn;
  const list = element(
    "details",
    "",
    element("summary", "", `The edition has ${count(found.length, "fault")}`),
    ...faultRows(found),
  );
  list.open = Boolean(last?.trouble);
  faults.replaceChildren(last?.trouble ? element("p", "", last.trouble) : "", found.length ? list : "");
}

async function renew() {
  const [clause, { revision }] = [inHand(), session.view];
  state.textContent = shown ? "Renewing…" : "Making the page…";
  const answer = await post("preview", { clause }).catch((error) => ({ trouble: error.message }));
  last = { ...answer, clause, revision };
  if (answer.address) await show(answer, clause);
  else if (!isUpToDate()) return;
  else check().then(drawFaults, () => {}); // not awaited, since the edition's code may hang
  drawFaults();
  if (answer.trouble) state.textContent = shown ? "This is the last page that could be made" : "No page";
  else state.textContent = answer.isWithheld ? "Preview. This section is not published." : "Preview";
}

/** One page is asked for at a time. Whatever changes meanwhile shares the next. */
async function follow() {
  if (!isOpen()) return;
  scroll();
  if (isAsking) return;
  isAsking = true;
  while (isOpen() && inHand() && !isUpToDate()) {
    pane.ariaBusy = "true";
    await renew();
    scroll();
  }
  pane.ariaBusy = "false";
  isAsking = false;
}

/** Python and the editor's own pages change outside the desk. */
async function poll() {
  if (!isOpen() || isAsking) return;
  const before = last;
  const { version } = await get("preview-version");
  if (last === before && last?.version !== version) last = null;
  else drawFaults();
  follow();
}

export function togglePreview() {
  pane.hidden = !pane.hidden;
  byId("view-text").classList.toggle("previewing", !pane.hidden);
  if (shown) shown.clause = "";
  follow();
}

// Each waits for the cursor to settle, since a new view moves it.
for (const watchers of [cursorWatchers, session.watchers]) watchers.push(() => setTimeout(follow));
setInterval(() => poll().catch(() => {}), POLL_MILLISECONDS);
