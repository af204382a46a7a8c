// Beside the text: the fields of the clause under the cursor, and its functions.
import { count, element } from "#review/widgets.js";
import { byId, get, post, say } from "./api.js";
import { editorChoice, linkToLine } from "./code-links.js";
import { Field } from "./fields.js";
import { failed, keys, send, session } from "./session.js";
import { change, cursorWatchers, proof, tool } from "./text.js";
import { variantRows } from "./variants.js";

export const KINDS = "rule definition example advice commentary cross-reference heading table note figure".split(" ");
const STATES = {
  passes: ({ examples }) => `✓ ${count(examples, "example")} passed`,
  fails: () => "✗ It fails",
  skeleton: () => "A skeleton: it waits for an example",
};
const fields = Object.fromEntries(
  ["id", "page", "translation", "notes"].map((name) => [name, new Field(byId(name), () => proof.focus())]),
);
const isCode = (fault) => fault.file?.endsWith(".py") ?? false;
const opened = new Set();
export const checkWatchers = [];
const inHand = Object.seal({ source: "", id: "", start: 0 });

/** Run `check` again if the edition has changed. The server knows whether it has. */
export async function check() {
  session.checked = await get("check");
  if (proof.passage) drawFunctions(proof.passage);
  checkWatchers.forEach((watch) => watch());
  return session.checked;
}

const functionsOf = (clause) => session.checked?.functions[clause.id] ?? [];
const whyUnloaded = (clause) => session.checked?.unloaded[clause.id];
const faultsOf = (clause) =>
  whyUnloaded(clause) ?? session.checked?.faults.filter((fault) => fault.clause === clause.id) ?? [];
const hasState = (clause, wanted) => functionsOf(clause).some(({ state }) => state === wanted);

function nextStepOfCode(clause) {
  const step = (label, work) => ({ label, work });
  if (whyUnloaded(clause) || hasState(clause, "fails")) return;
  if (faultsOf(clause).some((fault) => fault.kind === "needs-review")) {
    return step("It still agrees with the text", () =>
      post("confirm", { clause: clause.id }).then(() => say("Confirmed")),
    );
  }
  if (!functionsOf(clause).length) return step("Start a function", () => change({ action: "start-function" }));
  if (clause.pending && hasState(clause, "passes")) {
    return step("Mark as implemented", () => change({ action: "implemented" }));
  }
}

function whyNoStep(clause) {
  if (whyUnloaded(clause)) return "Its function cannot be loaded. Mend the fault first.";
  if (hasState(clause, "fails")) return "An example of its function fails.";
  return clause.pending ? "Its function waits for an example." : "It is implemented.";
}

export async function takeStepOfCode() {
  say("Running the examples…");
  await check();
  const step = nextStepOfCode(proof.passage);
  if (!step) return say(whyNoStep(proof.passage));
  await step.work();
  check().catch(failed);
}

function functionRow(one) {
  const row = element(
    "details",
    `function ${one.state}`,
    element(
      "summary",
      "",
      element("code", "", one.name),
      element("span", "", STATES[one.state](one)),
      element("small", "", linkToLine(one)),
    ),
    element("pre", "", one.source),
  );
  row.open = opened.has(one.name);
  row.ontoggle = () => opened[row.open ? "add" : "delete"](one.name);
  return row;
}

function drawFunctions(clause) {
  const step = nextStepOfCode(clause);
  const faults = faultsOf(clause).filter((fault) => fault.kind !== "not-pending");
  byId("functions").replaceChildren(
    ...functionsOf(clause).map(functionRow),
    ...faults.map((fault) => element("p", "fault", isCode(fault) && linkToLine(fault), " ", fault.message)),
    functionsOf(clause).length || faults.some(isCode) ? editorChoice : "",
    session.checked
      ? step
        ? tool(step.label, takeStepOfCode, "x")
        : ""
      : element("p", "caption", "Running the examples…"),
  );
}

/** Whether the clause that was in hand has been renamed to this one, or joined to it. */
function isHeir(clause) {
  const { source, clauses } = session.view.page;
  const holdsIt = source === inHand.source && clause.start <= inHand.start && inHand.start < clause.end;
  return holdsIt && !clauses.some(({ id }) => id === inHand.id);
}

function draw(clause) {
  const inherits = isHeir(clause);
  Object.assign(inHand, { source: session.view.page.source, id: clause.id, start: clause.start });
  for (const [field, input] of Object.entries(fields)) {
    if (inherits) input.rename(`${clause.id} ${field}`);
    const action = field === "id" ? "id" : "annotate";
    input.show(`${clause.id} ${field}`, clause[field], (was, value) =>
      send({ action, clause: clause.id, field, was, value }),
    );
  }
  byId("translation").closest("label").hidden = !session.view.translates;
  byId("kind").value = clause.kind;
  byId("state").replaceChildren(
    clause.draft
      ? tool("Mark read, and go on", () => keys.perform("Enter"), "Enter", "proof-primary")
      : tool("Mark unread", () => keys.perform("m"), "m"),
  );
  byId("remarks").replaceChildren(
    ...clause.remarks.map(({ from, text }) => element("p", "rb-note", element("b", "", `${from}. `), text)),
  );
  byId("variants").replaceChildren(...variantRows(clause));
  drawFunctions(clause);
}

byId("kind").append(...KINDS.map((kind) => new Option(kind)));
cursorWatchers.push(draw);
