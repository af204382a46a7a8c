// Put Python's answers on the page: the table, the question, a notice, the account and the log.
import { element } from "#site/common.js";
import { motionFrom } from "#site/motion.js";

/**
 * @param {HTMLElement} table
 * @param {() => void} onDrawn is called when the pieces and buttons have been replaced
 */
export function feltOf(table, onDrawn) {
  const part = (className) => table.querySelector(`.rb-${className}`);
  const [felt, scene, notice, turn, log] = ["felt", "scene", "notice", "turn", "log"].map(part);
  const tool = (action) => table.querySelector(`[data-do=${action}]`);

  // The picture of a table becomes a real one.
  function wake(primer) {
    felt.classList.remove("rb-idle");
    scene.inert = false;
    part("tools").hidden = part("extras").hidden = false;
    part("outline").innerHTML = primer;
  }

  // Python has escaped all the text in this markup. A bot's move leaves a notice to be read.
  function show(answer, { isUnasked = false } = {}) {
    const { top, bottom } = felt.getBoundingClientRect();
    const wasInView = bottom <= innerHeight + 2 && top < innerHeight;
    if (answer.refusal || !isUnasked) showNotice(answer);
    if (answer.scene) draw(answer);
    for (const card of scene.querySelectorAll("[data-card]")) {
      card.classList.toggle("rb-hinted", (answer.cards ?? []).includes(card.dataset.card));
    }
    for (const spot of scene.querySelectorAll("[data-place]")) {
      spot.classList.toggle("rb-hinted", (answer.places ?? []).includes(spot.dataset.place));
    }
    if (wasInView || !answer.scene) bringIntoView();
  }

  function showNotice(answer) {
    notice.innerHTML = answer.refusal ?? answer.notice ?? "";
    notice.classList.toggle("rb-refusal", "refusal" in answer);
    tool("why").ariaExpanded = `${Boolean(part("why"))}`;
    if (!notice.hasChildNodes()) return;
    const close = element("button", { type: "button", className: "rb-close", ariaLabel: "Close" }, "×");
    close.dataset.do = "close";
    notice.prepend(close);
  }

  function draw(answer) {
    const isLogAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 30;
    const hadFocus = scene.contains(document.activeElement) || turn.contains(document.activeElement);
    const move = motionFrom(scene);
    scene.innerHTML = answer.scene;
    turn.innerHTML = answer.prompt;
    part("account").innerHTML = answer.account;
    table.dataset.turn = answer.turn;
    onDrawn();
    tool("hint").ariaDisabled = tool("why").ariaDisabled = `${answer.turn !== "player"}`;
    tool("undo").ariaDisabled = `${!answer.canUndo}`;
    extendLog(answer, isLogAtEnd);
    if (hadFocus) focusTable();
    if (!answer.isNewLog) move(answer.motion);
  }

  // It follows the game only for a reader who is at its end, with no source open before them.
  function extendLog({ events, isNewLog }, isLogAtEnd) {
    const isOpen = [...log.querySelectorAll("[open]")].some((one) => one.offsetTop + one.offsetHeight > log.scrollTop);
    if (isNewLog) log.replaceChildren();
    log.insertAdjacentHTML("beforeend", events);
    if (isNewLog || (isLogAtEnd && !isOpen)) log.scrollTop = log.scrollHeight;
  }

  // The source of the last line opens below the log's edge.
  log.addEventListener("toggle", ({ target }) => target.open && target.scrollIntoView({ block: "nearest" }), true);

  function bringIntoView() {
    const { top, bottom } = felt.getBoundingClientRect();
    if (bottom > innerHeight) scrollBy({ top: bottom - innerHeight + 6, behavior: "instant" });
    else if (top < 0) scrollBy({ top: Math.max(top - 6, bottom - innerHeight), behavior: "instant" });
  }

  // The hand, if it can be used; Tab then leads on to the buttons.
  function focusTable() {
    const cards = part("moves") && !scene.querySelector("[aria-pressed]") ? null : ".rb-hand button:not(.rb-dimmed)";
    (part("movable") ?? (cards && scene.querySelector(cards)) ?? part("prompt"))?.focus({ preventScroll: true });
  }

  const say = (text, kind = "notice") => show({ [kind]: element("p", {}, text).outerHTML });
  const refuse = (text) => say(text, "refusal");

  return Object.seal({ wake, show, showNotice, say, refuse, bringIntoView, focusTable });
}
