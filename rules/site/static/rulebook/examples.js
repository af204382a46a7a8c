// Give each example its Edit and Run buttons.
for (const example of document.querySelectorAll(".rb-example")) {
  const { element, python } = rulebook;
  const name = example.dataset.function;
  const shown = example.querySelector("pre");
  const original = shown.textContent.trimEnd();
  const [edit, run] = ["Edit", "Run"].map((label) => element("button", { type: "button", className: "rb-button" }, label));
  const outcome = element("div", { className: "rb-outcome", role: "status" });
  example.append(element("div", { className: "rb-run" }, edit, run), outcome);
  let editor = null;

  const tell = (kind, ...content) => {
    outcome.className = `rb-outcome ${kind}`;
    outcome.replaceChildren(...content);
  };

  const report = (outcomes) => {
    const failed = outcomes.filter((one) => !one.passed);
    const count = `${outcomes.length} example${outcomes.length === 1 ? "" : "s"}`;
    const transcript = (one) => {
      const source = `>>> ${one.source.trimEnd().replaceAll("\n", "\n... ")}\n`;
      const [want, got] = [one.want, one.got].map((text) => text.trimEnd() || "nothing");
      return element("pre", { className: "rb-code" }, `${source}Expected: ${want}\nGot: ${got}`);
    };
    if (failed.length) tell("rb-failed", `✗ ${failed.length} of ${count} failed.`, ...failed.map(transcript));
    else tell("rb-passed", `✓ ${count} passed.`);
  };

  edit.onclick = () => {
    tell("");
    if (editor) {
      editor.replaceWith(shown);
      editor = null;
    } else {
      const rows = original.split("\n").length + 1;
      editor = element("textarea", { value: original, rows, spellcheck: false, ariaLabel: `Example of ${name}` });
      editor.setAttribute("autocapitalize", "off");
      editor.onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run.click();
      shown.replaceWith(editor);
      editor.focus();
    }
    edit.textContent = editor ? "Reset" : "Edit";
  };

  run.onclick = async () => {
    if (run.textContent === "Stop") return python.stop();
    run.textContent = "Stop";
    tell("", python.isReady() ? "Running…" : "Loading Python, which takes a few seconds the first time…");
    try {
      const { error, outcomes } = await python.call("examples.run", { function: name, text: editor?.value ?? original });
      if (error) tell("rb-failed", error);
      else report(outcomes);
    } catch (error) {
      tell("rb-failed", error.message);
    }
    run.textContent = "Run";
  };
}
