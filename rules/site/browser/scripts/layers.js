// The styles switch the layers. This adds keys, keeps the reader's place, and remembers the choice.
const controls = document.querySelector(".rb-layered .rb-controls");
if (controls) {
  const inputs = [...document.querySelectorAll(".rb-controls input")];
  const keys = controls.querySelector("[name=rb-keys]");
  const KEYS = {
    r: "[value=raw]",
    e: "[value=established]",
    n: "[value=normalized]",
    t: "[name=rb-translation]",
    c: "[name=rb-code]",
    p: "[name=rb-printed]",
  };
  const isRadio = (input) => input.type === "radio";
  const state = () => inputs.map((input) => input.checked);
  const restore = (checked) => inputs.forEach((input, n) => (input.checked = checked[n]));

  // What is being read: the clause that has the focus or was linked to, or else the first in view.
  function place() {
    const clauses = [...document.querySelectorAll(".rb-layered :is(.rb-row, .rb-reading, .rb-words > [id])")];
    const top = (clause) => clause.getBoundingClientRect().top;
    const edge = controls.offsetHeight;
    const inView = clauses.filter((clause) => top(clause) >= edge && top(clause) < innerHeight);
    return (
      inView.find((clause) => clause.contains(document.activeElement)) ??
      inView.find((clause) => clause.matches(":target")) ??
      inView[0] ??
      clauses.findLast((clause) => top(clause) < edge)
    );
  }

  function keepPlace(before, after) {
    restore(before); // to measure the page as the reader last saw it
    const clause = place();
    const top = clause?.getBoundingClientRect().top;
    // A link that has the focus is about to be hidden with its layer.
    const layer = document.activeElement.closest(".rb-established, .rb-normalized");
    layer?.closest("[id]").querySelector(".rb-permalink, .rb-pilcrow")?.focus({ preventScroll: true });
    restore(after);
    if (clause) scrollBy({ top: clause.getBoundingClientRect().top - top, behavior: "instant" });
  }

  try {
    for (const input of inputs) {
      const kept = localStorage.getItem(input.name);
      if (kept !== null) input.checked = kept === (isRadio(input) ? input.value : "true");
      input.addEventListener("change", () =>
        localStorage.setItem(input.name, isRadio(input) ? input.value : `${input.checked}`),
      );
    }
  } catch {
    // Storage may be forbidden; each page then starts from the established text.
  }

  let shown = state();
  addEventListener("pageshow", () => (shown = state())); // the browser may have restored the form
  for (const input of inputs) {
    input.addEventListener("change", () => {
      const before = shown;
      shown = state();
      keepPlace(before, shown);
    });
  }

  keys.closest("label").hidden = false;
  addEventListener("keydown", (event) => {
    const wanted = controls.querySelector(KEYS[event.key?.toLowerCase()] ?? ":not(*)");
    const isTyping = event.target.matches(":read-write, select");
    if (!wanted || !keys.checked || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    wanted.click();
  });
}
