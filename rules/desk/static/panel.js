// Beside the text: the fields of the clause under the cursor, and its functions.
import { count, element } from "#review/widgets.js";
import { byId, get, post, say } from "./api.js";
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
const opened = new Set();

/** Run `check` again if the edition has changed. The server knows whether it has. */
export async function check() {
  session.checked = await get("check");
  if (proof.passage) drawFunctions(proof.passage);
  return session.checked;
}

const functionsOf = (clause) => session.checked?.functions[clause.id] ?? [];
const faultsOf = (clause) => session.checked?.faults.filter((fault) => fault.clause === clause.id) ?? [];

function nextStepOfCode(clause) {
  const step = (label, work) => ({ label, work });
  const functions = functionsOf(clause);
  if (faultsOf(clause).some((fault) => fault.kind === "needs-review")) {
    return step("It still agrees with the text", () =>
      post("confirm", { clause: clause.id }).then(() => say("Confirmed")),
    );
  }
  if (!functions.length) return step("Start a function", () => change({ action: "start-function" }));
  if (clause.pending && functions.some(({ state }) => state !== "skeleton")) {
    return step("Mark as implemented", () => change({ action: "implemented" }));
  }
}

export async function takeStepOfCode() {
  say("Running the examples…");
  await check();
  const step = nextStepOfCode(proof.passage);
  if (!step) return say(proof.passage.pending ? "Its function waits for an example." : "It is implemented.");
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
      element("small", "", one.place),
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
    ...faults.map((fault) => element("p", "fault", fault.message)),
    session.checked
      ? step
        ? tool(step.label, takeStepOfCode, "x")
        : ""
      : element("p", "caption", "Running the examples…"),
  );
}

function draw(clause) {
  for (const [field, input] of Object.entries(fields)) {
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
