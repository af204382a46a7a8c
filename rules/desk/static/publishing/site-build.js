// The button that builds the real site, and its outcome.
import { button, element } from "#review/widgets.js";
import { post } from "../api.js";
import { check } from "../panel.js";
import { failed, keys, session } from "../session.js";
import { faultRows } from "./faults.js";

const start = button("proof-primary", "Build the site", () => keys.run(() => void build()));
const outcome = Object.assign(element("div"), { id: "build-outcome", role: "status" });
const stale = element("p", "", "The edition has changed since. The folder site/ stays as it is until you build again.");
export const buildPanel = element(
  "div",
  "site-build",
  element(
    "p",
    "proof-buttons",
    start,
    element("small", "", "It is written to the edition’s folder site/. Nothing is uploaded."),
  ),
  outcome,
);
let builtFrom = "";

const markIfStale = () => (stale.hidden = builtFrom === session.view.revision);

async function build() {
  start.disabled = true;
  builtFrom = session.view.revision;
  outcome.replaceChildren(element("p", "", "Building… A whole book takes minutes. You can go on working."));
  try {
    const { said, address } = await post("build-site", {});
    const link = Object.assign(element("a", "", "Open the site"), {
      href: address,
      target: "_blank",
      rel: "noreferrer",
    });
    const verdict = element("p", "", ...(address ? ["The site is built. ", link] : ["The site was not built."]));
    markIfStale();
    outcome.replaceChildren(verdict, address ? stale : "", element("pre", "", said));
    if (!address) check().then(({ faults }) => verdict.after(...faultRows(faults)), failed);
  } catch (error) {
    outcome.replaceChildren(element("p", "", error.message));
  }
  start.disabled = false;
}

session.watchers.push(markIfStale);
