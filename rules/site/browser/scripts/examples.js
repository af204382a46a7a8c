// Give each example its Edit and Run buttons.
import { element, plural } from "#site/common.js";
import { interpreter } from "#site/python.js";

const python = interpreter(); // not the table's, which must outlive a Stop
// Edited code can change any module, so the interpreter that ran it serves no other example.
let editedExample = null;

function restart() {
  python.stop();
  editedExample = null;
}

function transcript({ source, want, got }) {
  const asked = `>>> ${source.trimEnd().replaceAll("\n", "\n... ")}`;
  return element("pre", { className: "rb-code" }, `${asked}\nExpected: ${want}\nGot: ${got}`);
}

function verdict({ error, outcomes }) {
  if (error) return ["rb-failed", error];
  const failed = outcomes.filter((one) => !one.passed);
  const count = `${outcomes.length} ${plural(outcomes.length, "example")}`;
  if (failed.length) return ["rb-failed", `✗ ${failed.length} of ${count} failed.`, ...failed.map(transcript)];
  return ["rb-passed", `✓ ${count} passed.`];
}

function equip(example) {
  const { function: name, session } = example.dataset;
  const shown = example.firstElementChild;
  const { text: original, earlier } = session ? JSON.parse(session) : { text: shown.textContent.trimEnd() };
  const [edit, run] = ["Edit", "Run"].map((label) =>
    element("button", { type: "button", className: "rb-button" }, label),
  );
  const outcome = element("div", { className: "rb-outcome", role: "status" });
  example.append(element("div", { className: "rb-run" }, edit, run), outcome);
  let editor = null;
  let running = null; // the call whose answer is awaited
  const current = () => editor?.value ?? original;

  function tell(kind, ...content) {
    outcome.className = `rb-outcome ${kind}`;
    outcome.replaceChildren(...content);
    run.textContent = running ? "Stop" : "Run";
  }

  async function start() {
    const text = current();
    const isEdited = text !== original;
    if (running || (editedExample && !(editedExample === example && isEdited))) restart();
    if (isEdited) editedExample = example;
    const call = session
      ? python.call("examples.run_session", { earlier, text })
      : python.call("examples.run", { function: name, text });
    running = call;
    tell("", python.isReady() ? "Running…" : "Starting Python, which takes a few seconds…");
    const answer = await call.catch((error) => ({ error: error.message }));
    if (running !== call) return;
    running = null;
    if (text === current()) tell(...verdict(answer));
    else tell("");
  }

  function open() {
    const rows = original.split("\n").length + 1;
    const ariaLabel = name ? `Example of ${name}` : "Example";
    editor = element("textarea", { value: original, rows, spellcheck: false, ariaLabel });
    for (const help of ["autocapitalize", "autocorrect", "autocomplete"]) editor.setAttribute(help, "off");
    editor.addEventListener("input", () => running || tell(""));
    editor.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      start();
    });
    shown.replaceWith(editor);
    editor.focus();
  }

  function reset() {
    if (running || editedExample === example) restart();
    editor.replaceWith(shown);
    editor = running = null;
    tell("");
  }

  edit.addEventListener("click", () => {
    if (editor) reset();
    else open();
    edit.textContent = editor ? "Reset" : "Edit";
  });
  run.addEventListener("click", () => (running ? restart() : start()));
}

document.querySelectorAll(".rb-example").forEach(equip);
