// Show what changed between two drawings of a table: cards travel, and counters follow them.
// Only pictures move. The buttons are in their places at once, so nothing waits for an animation.
const CARD = { duration: 340, easing: "ease-out", fill: /** @type {const} */ ("backwards") };
const COUNTER = { duration: 520, easing: "ease-in-out" };
const MOST_COUNTERS = 5; // for one payment
const MOST_PAYMENTS = 48;
const FACES = ":is(.rb-card:not(.rb-down), .rb-backs > span) > img:not([src$='back.svg']), [data-ends]";

// A domino is the same one whichever way round it lies.
const nameOf = (face) => face.src ?? face.dataset.ends.split("-").sort().join();
const isLying = (face) => face.classList.contains("rb-lying");

function quarterTurn(from, to) {
  if (isLying(from) || !isLying(to)) return {};
  return { rotate: from.dataset.ends === to.dataset.ends ? "90deg" : "-90deg" };
}

const distance = (from, to) => Math.hypot(from.x - to.x, from.y - to.y);

/**
 * Call this before the scene is redrawn, and what it returns afterwards.
 * @param {Element} scene
 * @returns {(motion: {by: string, path: string[], paid: [string, string, number][]}) => void}
 */
export function motionFrom(scene) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return () => {};
  const faces = () => [...scene.querySelectorAll(FACES)].map((face) => ({ face, ...spot(face) }));
  const named = (kind, name) => scene.querySelector(`[data-${kind}="${CSS.escape(name)}"]`);
  const holder = (name) => named("seat", name) ?? named("pool", name) ?? scene.querySelector(".rb-middle");

  // From the scene's corner, which may itself move when the page scrolls.
  function spot(element) {
    const [box, whole] = [element.getBoundingClientRect(), scene.getBoundingClientRect()];
    return { x: box.x + box.width / 2 - whole.x, y: box.y + box.height / 2 - whole.y, width: box.width };
  }

  function arrive(element, from, more = {}) {
    const { x, y } = spot(element);
    if (distance(from, { x, y }) < 2) return;
    element.animate([{ translate: `${from.x - x}px ${from.y - y}px`, ...more, offset: 0 }], CARD);
  }

  // Something that is no part of the drawing crosses the table, and is gone.
  function cross(element, from, to, timing) {
    const at = ({ x, y }) => `calc(${x}px - 50%) calc(${y}px - 50%)`;
    element.classList.add("rb-flying");
    element.ariaHidden = "true";
    scene.append(element);
    const frames = { translate: [at(from), at(to)], opacity: [1, 1, 1, 0] };
    element.animate(frames, timing).onfinish = () => element.remove();
  }

  // A card that was not in sight comes from whoever played it, or else from the stock.
  function origin(face, by) {
    const player = face.parentElement.querySelector("small")?.textContent;
    const stock = face.closest("[data-seat]") && named("pile", "stock");
    return spot(stock || holder(player ?? by));
  }

  // Nearest first, so that two copies of a card do not change places.
  function pairs(now) {
    const all = now.flatMap((to) =>
      before.filter((from) => nameOf(from.face) === nameOf(to.face)).map((from) => ({ from, to })),
    );
    return all.sort((a, b) => distance(a.from, a.to) - distance(b.from, b.to));
  }

  function moveCards(by) {
    const [gone, come] = [new Set(before), new Set(faces())];
    for (const { from, to } of pairs([...come])) {
      if (gone.has(from) && come.delete(to) && gone.delete(from)) {
        arrive(to.face, from, quarterTurn(from.face, to.face));
      }
    }
    for (const { face } of come) {
      const isTurnedUp = face.closest(".rb-backs, .rb-grid, .rb-as-pile");
      if (isTurnedUp) face.animate({ scale: ["0 1", "1 1"] }, CARD);
      else arrive(face, origin(face, by), { opacity: 0.3 });
    }
    // What has left the table is swept to the one who moved: the taker, or the winner of the trick.
    for (const from of gone) {
      const { face } = from;
      if (face.closest(".rb-spot")) continue; // it may only have been covered
      face.style.width = `${from.width}px`;
      cross(face, from, spot(holder(by)), { duration: 480, easing: "ease-in" });
    }
  }

  // By each place on its way, so that a capture of several men can be followed.
  function moveMan(path) {
    const places = path.map((place) => named("place", place)).filter(Boolean);
    const man = places.pop()?.querySelector(".rb-men:last-of-type");
    if (!man || !places.length) return;
    const end = spot(man);
    const translate = [...places.map(spot), end].map(({ x, y }) => `${x - end.x}px ${y - end.y}px`);
    man.animate({ translate, zIndex: [2, 2] }, { ...CARD, duration: CARD.duration * places.length });
  }

  function moveCounters(paid) {
    const payments = paid.slice(-MOST_PAYMENTS).map(([payer, payee, amount]) => {
      return { from: spot(holder(payer)), to: spot(holder(payee)), amount };
    });
    for (const [order, { from, to, amount }] of payments.entries()) {
      for (let n = 0; n < Math.min(amount, MOST_COUNTERS); n++) {
        const delay = CARD.duration / 2 + (order * 400) / payments.length + n * 60;
        cross(document.createElement("i"), from, to, { ...COUNTER, delay });
      }
    }
  }

  const before = faces();
  return ({ by, path, paid }) => {
    moveCards(by);
    moveMan(path);
    moveCounters(paid);
  };
}
