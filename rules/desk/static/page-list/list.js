// The view of a source's pages.
import { button, count, element } from "#review/widgets.js";
import { byId, get, imageAddress } from "../api.js";
import { showOther } from "../overview.js";
import { keys, session } from "../session.js";
import { askForNumber } from "./numbering.js";

const STATES = ["read", "partly read", "unread", "no clause"];
/** The source that the editor has picked here. It holds until the text view turns to another. */
const picked = Object.seal({ source: "", inText: "" });

const cardAt = (index) => byId("view-other").querySelectorAll(".page-card")[index];

function picture(source, { image, opening }) {
  if (!image) return element("span", "miniature", opening);
  const src = imageAddress(source, image).replace("/image?", "/thumbnail?");
  // `loading` comes first, or the image is fetched at once.
  return Object.assign(element("img", "miniature"), { loading: "lazy", alt: "", src });
}

function card(source, pages, index) {
  const page = pages[index];
  const href = page.clause ? `#text/${page.clause}` : `#page/${encodeURIComponent(source)}/${page.leaf}`;
  const redraw = () => showOther("pages").then(() => cardAt(index)?.querySelector("button").focus());
  const number = button("", page.number ? `p. ${page.number}` : "No number", () =>
    askForNumber(source, pages, index, redraw),
  );
  number.title = `Change the number of page #${index + 1}`;
  const state = element("span", "state", element("span", "", `#${index + 1}`), element("span", "", page.state));
  const made = element(
    "li",
    "page-card",
    Object.assign(element("a", "", picture(source, page), state), { href }),
    number,
    page.doubt ? element("strong", "", page.doubt) : null,
  );
  made.dataset.state = page.state;
  return made;
}

function summary(pages) {
  const states = STATES.map((state) => [pages.filter((page) => page.state === state).length, state]);
  const said = states.filter(([many]) => many).map(([many, state]) => `${many} ${state.replace("no ", "with no ")}`);
  return element("span", "", `${count(pages.length, "page")}: ${said.join(", ")}.`);
}

/** Each press goes on to the next page whose number is in doubt. */
function toDoubts(pages) {
  const places = pages.flatMap((page, index) => (page.doubt ? index : []));
  let presses = 0;
  const go = () => {
    const found = cardAt(places[presses++ % places.length]);
    found.scrollIntoView({ block: "center" });
    found.querySelector("button").focus();
  };
  return places.length ? button("", `${count(places.length, "number")} to check`, go) : null;
}

function chooser(source) {
  const options = session.view.sources.map(({ id, title }) => new Option(title, id, false, id === source));
  const select = Object.assign(element("select", "", ...options), { ariaLabel: "Source" });
  select.onchange = () => {
    picked.source = select.value;
    keys.run(() => showOther("pages").then(() => byId("view-other").querySelector("select").focus()));
  };
  return options.length > 1 ? select : null;
}

export async function pageList() {
  const { sources, page } = session.view;
  if (!page) return [element("h2", "", "Pages"), element("p", "", "There is no text yet.")];
  if (picked.inText !== page.source || !sources.some(({ id }) => id === picked.source)) {
    Object.assign(picked, { source: page.source, inText: page.source });
  }
  const { source } = picked;
  const { pages, isUnpaged, trouble } = await get("page-list", { source });
  const advice = isUnpaged
    ? "This text marks no pages. In the text, press P at the first clause of each page."
    : "Press a number to mend it, or to number on from there. One in brackets is inferred.";
  return [
    element("h2", "", "Pages"),
    element("p", "page-list-top", chooser(source), summary(pages), toDoubts(pages)),
    element("p", "page-list-advice", trouble || advice),
    element("ol", "page-list", ...pages.map((_, index) => card(source, pages, index))),
  ];
}
