// Step through a specimen game. Its positions were drawn when the site was built.
import { element } from "#site/common.js";

// The step outlasts a reload, in this tab alone. A browser may refuse to keep it.
function keptStep(key, step) {
  try {
    if (step !== undefined) sessionStorage.setItem(key, step);
    return Number(sessionStorage.getItem(key));
  } catch {
    return 0;
  }
}

/** @param {HTMLElement} specimen */
function follow(specimen) {
  const all = (selector) => [...specimen.querySelectorAll(selector)];
  const [scene, comment, playOn] = [".rb-scene", ".rb-comment", ".rb-play-on"].map((s) => all(s)[0]);
  const [back, next] = all("[data-by]");
  const moves = all(".rb-line-of-play span").map((words, number) => {
    const move = element("button", { type: "button", onclick: () => show(number + 1) }, words.textContent);
    words.replaceWith(move);
    return move;
  });
  const key = `rulebook specimen ${new URL(specimen.dataset.positions, location.href).pathname}`;
  let positions;
  let wanted = 0;

  async function show(step) {
    wanted = Math.max(0, step);
    let drawn;
    try {
      positions ??= fetch(specimen.dataset.positions ?? "").then((answer) => answer.json());
      drawn = await positions;
    } catch {
      positions = undefined;
      wanted = 0;
      comment.textContent = "The moves could not be loaded. They need the site to be served.";
      return;
    }
    const at = Math.min(wanted, drawn.length - 1);
    wanted = at;
    keptStep(key, at);
    scene.innerHTML = drawn[at].scene.replaceAll('src="@cards/', `src="${specimen.dataset.pictures}`);
    if (playOn) playOn.hash = `game=${drawn[at].link}`;
    back.ariaDisabled = String(at === 0);
    next.ariaDisabled = String(at === drawn.length - 1);
    for (const [number, move] of moves.entries()) move.ariaCurrent = number + 1 === at ? "step" : null;
    const said = moves[at - 1]?.nextElementSibling?.cloneNode(true) ?? "";
    const made = at ? `Move ${at} of ${moves.length}: ${moves[at - 1].textContent}. ` : "The start.";
    comment.replaceChildren(made, said);
  }

  for (const button of [back, next]) {
    button.hidden = false;
    button.addEventListener("click", () => show(wanted + Number(button.dataset.by)));
  }
  back.ariaDisabled = "true";
  specimen.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.altKey && !event.metaKey) show(wanted + by);
  });
  if (keptStep(key)) show(keptStep(key));
}

for (const specimen of document.querySelectorAll(".rb-specimen:has([data-by])")) {
  follow(/** @type {HTMLElement} */ (specimen));
}
