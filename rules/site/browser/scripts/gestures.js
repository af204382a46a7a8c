// Turn clicks, taps and keys into moves. Python judges them.
import { presser } from "#site/pressing.js";

const DOUBLE_TAP = { milliseconds: 500, pixels: 40 };
const DOUBLE_TAP_IN_HAND = { milliseconds: 350, pixels: 10 }; // the next card of a run is very near

/**
 * @param {HTMLElement} table
 * @param {ReturnType<typeof import("#site/felt.js").feltOf>} felt
 * @param {(move: string, isMeant: () => unknown) => void} send `isMeant` is asked when the move's turn comes
 * @param {Record<string, (button: Element) => void>} actions for the buttons that are not moves
 */
export function gesturesAt(table, felt, send, actions) {
  const [scene, turn] = [".rb-scene", ".rb-turn"].map((part) => table.querySelector(part));
  let lastTap = null;
  let lastCard = "";

  // A second click, made before the table was redrawn, is not a second move.
  const play = (move, control) => send(move, () => control.isConnected);

  // But another card is, if it may be played once the table has been redrawn.
  function playCard(card, button) {
    const isAnother = card !== lastCard;
    const isPlayable = () => scene.querySelector(`.rb-hand [data-card="${card}"]:not(.rb-dimmed, [aria-pressed])`);
    lastCard = card;
    send(card, () => button.isConnected || (isAnother && isPlayable()));
  }

  const pressing = presser(scene, turn, play);
  const chosenIn = (place) =>
    [...scene.querySelectorAll(`${place} [aria-pressed=true]`)].map((card) => card.dataset.card).join(" ");

  // Nor is the second half of a double tap, whatever has slid under the finger meanwhile.
  function isSecondTap({ detail, timeStamp, clientX, clientY }, isCard) {
    const { milliseconds, pixels } = isCard && lastTap?.target.closest("[data-card]") ? DOUBLE_TAP_IN_HAND : DOUBLE_TAP;
    if (!detail || !lastTap || timeStamp - lastTap.timeStamp > milliseconds) return false;
    return Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < pixels;
  }

  // Choosing a card to take with lists what it can take. From the keyboard, Enter then takes the first.
  function choose(button, isByKey) {
    button.ariaPressed = `${button.ariaPressed === "false"}`;
    const list = turn.querySelector("[data-takes] + .rb-every");
    if (!list || !button.closest(".rb-hand")) return;
    const held = chosenIn(".rb-hand").split(" ").filter(Boolean);
    const ways = [...list.querySelectorAll("button")];
    for (const way of ways) way.hidden = !held.every((card) => way.dataset.uses.split(" ").includes(card));
    const first = held.length ? ways.find((way) => !way.hidden) : null;
    list.open = Boolean(first);
    felt.bringIntoView();
    if (isByKey) first?.focus();
  }

  function useCards(button) {
    const { chosen, takes } = button.dataset;
    const [held, taken] = [chosenIn(".rb-hand"), chosenIn(":is(.rb-piles, .rb-spot)")];
    if (!held) felt.refuse("First choose from your hand.");
    else if (takes === undefined) play(`${chosen} ${held}`.trim(), button);
    else play(taken ? `${held} ${chosen} ${taken}` : held, button);
  }

  table.addEventListener("click", (event) => {
    const button = event.target.closest("button");
    if (!button || button.ariaDisabled === "true") return;
    const { card, move, chosen, do: action } = button.dataset;
    if (isSecondTap(event, Boolean(card))) return event.preventDefault();
    const pressed = pressing.press(button);
    const isChoosing = pressed ? pressed === "noted" : button.ariaPressed;
    const isRepeatable = action === "undo" || button.dataset.place === "stock";
    lastTap = event.detail && !isChoosing && !isRepeatable ? event : null;
    if (pressed) return;
    if (action) actions[action](button);
    else if (button.ariaPressed) choose(button, !event.detail);
    else if (chosen !== undefined) useCards(button);
    else if (card) playCard(card, button);
    else if (move) play(move, button);
  });

  table.querySelector(".rb-felt").addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // a key held down plays once
    if (event.key === "Escape") {
      felt.showNotice({});
      pressing.clear();
    }
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const ring = [
      ...scene.querySelectorAll("button.rb-card, button.rb-spot[tabindex='0']"),
      ...[...turn.querySelectorAll("button")].filter((button) => button.checkVisibility()),
    ];
    if (step && event.target.matches(".rb-prompt") && !event.altKey) {
      event.preventDefault();
      (ring.find((button) => turn.contains(button)) ?? ring[0])?.focus();
    } else if (step && ring.includes(event.target) && !event.altKey) {
      event.preventDefault();
      ring.at((ring.indexOf(event.target) + step) % ring.length).focus();
    }
  });

  table.addEventListener("submit", (event) => {
    const form = event.target;
    if (!form.matches(".rb-typed, .rb-amount")) return;
    event.preventDefault();
    if (table.dataset.turn) play(form.querySelector("input, select").value, form);
    if (form.matches(".rb-typed")) form.reset();
  });

  return Object.seal({ reset: pressing.clear });
}
