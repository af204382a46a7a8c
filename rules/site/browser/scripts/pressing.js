// Spell a move by pressing a piece and then places. Python lists what each move needs pressed.

/**
 * @param {Element} scene holds the pieces and places
 * @param {Element} turn holds the list of moves, and room for a choice among them
 * @param {(move: string, control: Element) => void} play
 */
export function presser(scene, turn, play) {
  let cards = [];
  let places = [];
  const room = () => /** @type {Found} */ (turn.querySelector(".rb-pressed"));
  const ways = () => JSON.parse(room()?.dataset.ways ?? "[]");
  const buttons = () => /** @type {Found[]} */ ([...scene.querySelectorAll("button[data-place], .rb-hand button")]);

  function leadsTo(way, someCards, somePlaces) {
    const hasCards = someCards.every((card) => way.cards.includes(card));
    const isReady = !somePlaces.length || someCards.length === new Set(way.cards).size;
    return hasCards && isReady && somePlaces.every((place, at) => way.places[at] === place);
  }
  const among = (someCards, somePlaces) => ways().filter((way) => leadsTo(way, someCards, somePlaces));
  const isWhole = (way) => new Set(way.cards).size === cards.length && way.places.length === places.length;
  const after = ({ card, place }, [held, path] = [cards, places]) =>
    card ? [[...held, card], path] : [held, [...path, place]];
  const mayFollow = ({ dataset }) => !cards.includes(dataset.card) && among(...after(dataset)).length > 0;
  const isPath = (way) => way.places.length > 1;
  const isPicked = ({ dataset }) => cards.includes(dataset.card) || places.includes(dataset.place);

  function mark() {
    const hasBegun = cards.length + places.length > 0;
    for (const button of room() ? buttons() : []) {
      const isNext = mayFollow(button);
      button.classList.toggle("rb-picked", isPicked(button));
      button.classList.toggle(hasBegun ? "rb-target" : "rb-movable", isNext);
      button.classList.remove(hasBegun ? "rb-movable" : "rb-target");
      if (button.dataset.place) button.tabIndex = isNext || isPicked(button) ? 0 : -1;
    }
    const whole = hasBegun ? among(cards, places).filter(isWhole) : [];
    for (const choice of room()?.querySelectorAll("button") ?? []) {
      choice.hidden = !whole.some((way) => way.move === choice.dataset.move);
    }
  }

  function clear() {
    [cards, places] = [[], []];
    mark();
  }

  // The engine says why a move is refused, so one that is not listed is still sent to it.
  function tryAnyway(button) {
    const [way] = [...among(cards, places), ...ways().filter(isPath)];
    const path = [...places, button.dataset.place].join(" to ");
    play([way.opening, ...cards, path].join(" "), button);
    clear();
  }

  // Returns "played", "noted", or nothing if the button is no part of any such move.
  function press(button) {
    const { card, place } = button.dataset;
    if (!room() || !(place ?? card)) return "";
    if (mayFollow(button)) [cards, places] = after(button.dataset);
    else if (isPicked(button)) [cards, places] = [[], []];
    else if (among(...after(button.dataset, [[], []])).length) [cards, places] = after(button.dataset, [[], []]);
    else if (place && cards.length + places.length) return tryAnyway(button) ?? "noted";
    else if (place && ways().some(isPath)) places = [place];
    else return place ? "noted" : "";
    const left = among(cards, places);
    const isDecided = left.length === 1 && cards.length + places.length > 0 && isWhole(left[0]);
    if (isDecided) play(left[0].move, button);
    mark();
    return isDecided ? "played" : "noted";
  }

  return { press, clear };
}
