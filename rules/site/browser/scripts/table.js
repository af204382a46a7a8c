// A table. Python draws it and judges every move; this passes on what the player does.
import { copy, element } from "#site/common.js";
import { keeperOf, tableSettings } from "#site/keeping.js";
import { motionFrom } from "#site/motion.js";
import { presser } from "#site/pressing.js";
import { interpreter } from "#site/python.js";

const python = interpreter();

// The grounds' addresses are in one file for all tables. Without it, citations have no links.
function addressesOf(table) {
  const { pictures, grounds } = JSON.parse(table.dataset.addresses);
  const file = new URL(grounds, location.href);
  return async () => {
    const found = await fetch(file)
      .then((answer) => answer.json())
      .catch(() => ({}));
    for (const id in found) found[id] = new URL(found[id], file).href;
    return { pictures, grounds: found };
  };
}

for (const table of document.querySelectorAll(".rb-table")) {
  const name = table.dataset.game;
  const addresses = addressesOf(table);
  const part = (className) => table.querySelector(`.rb-${className}`);
  const [setup, status, felt, scene, notice, turn, log] = "setup status felt scene notice turn log"
    .split(" ")
    .map(part);
  const [primer, asking, file, account] = ["primer", "asking", "file", "account"].map(part);
  const tool = (action) => table.querySelector(`[data-do=${action}]`);
  const settings = tableSettings(setup);
  const keeper = keeperOf(`rulebook table ${location.pathname.replace(/\.html$/, "")} ${name}`);
  const LARGEST_FILE = 64 * 2 ** 20;
  const DOUBLE_TAP = { milliseconds: 500, pixels: 40 };
  const DOUBLE_TAP_IN_HAND = { milliseconds: 350, pixels: 10 }; // the next card of a run is very near
  const failed = new Set(); // what could not be done for want of Python
  let current = keeper.read(); // its `game` and `over`, even where the browser keeps nothing
  let botsTimer = 0;
  let lastTap = null;
  let lastCard = "";
  let queue = Promise.resolve();

  // One thing at a time, so that answers are shown in the order of the game.
  function inTurn(/** @type {() => any} */ work) {
    queue = queue
      .then(() => (table.ariaBusy = "true"))
      .then(work)
      .catch((error) => reportFailure(error, work))
      .finally(() => (table.ariaBusy = "false"));
  }

  function reportFailure(error, work) {
    status.textContent = error.message;
    if (python.isReady()) return;
    failed.add(work);
    const retry = element("button", { type: "button", className: "rb-button" }, "Try again");
    retry.dataset.do = "retry";
    status.append(" ", retry);
    status.scrollIntoView({ block: "nearest" });
  }

  async function ask(action, parameters = {}) {
    if (!python.isReady()) status.textContent = "Loading Python, which takes a few seconds the first time…";
    const wasReady = python.isReady();
    const answer = await python.call(`table.${action}`, { name, ...parameters });
    if (!wasReady) status.textContent = "";
    failed.clear();
    return answer;
  }

  // Do something to the game, unless another tab has gone on with it, or Python has lost it.
  async function act(action, parameters) {
    if (keeper.hasMovedOn() && keeper.read().game) {
      await takeUp();
      say("This game went on in another tab. Here is how it stands now.");
    } else {
      if (!python.isReady()) await begin("resume", { game: current.game, read: current.read });
      show(await ask(action, parameters), { isUnasked: action === "let_bots_play" });
    }
  }

  const say = (text) => show({ notice: element("p", {}, text).outerHTML });

  // Python has escaped all the text in this markup. A bot's move leaves a notice to be read.
  function show(answer, { isUnasked = false } = {}) {
    const { top, bottom } = felt.getBoundingClientRect();
    const wasInView = bottom <= innerHeight + 2 && top < innerHeight;
    if (answer.keep) keep(answer.keep);
    if (answer.refusal || !isUnasked) showNotice(answer);
    if (answer.scene) draw(answer);
    for (const card of scene.querySelectorAll("[data-card]")) {
      card.classList.toggle("rb-hinted", (answer.cards ?? []).includes(card.dataset.card));
    }
    for (const spot of scene.querySelectorAll("[data-place]")) {
      spot.classList.toggle("rb-hinted", (answer.places ?? []).includes(spot.dataset.place));
    }
    if (answer.refusal && answer.scene) clearTimeout(botsTimer);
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

  function keep(state) {
    current = state;
    if (!keeper.write(state)) status.textContent = "This browser cannot keep the game. Download it before you leave.";
  }

  function draw(answer) {
    const isLogAtEnd = log.scrollTop + log.clientHeight >= log.scrollHeight - 30;
    const hadFocus = scene.contains(document.activeElement) || turn.contains(document.activeElement);
    const move = motionFrom(scene);
    scene.innerHTML = answer.scene;
    turn.innerHTML = answer.prompt;
    account.innerHTML = answer.account;
    table.dataset.turn = answer.turn;
    pressing.clear();
    tool("hint").ariaDisabled = tool("why").ariaDisabled = `${answer.turn !== "player"}`;
    tool("undo").ariaDisabled = `${!answer.canUndo}`;
    extendLog(answer, isLogAtEnd);
    if (hadFocus) focusTable();
    if (!answer.isNewLog) move(answer.motion);
    wakeBots();
  }

  // It follows the game only for a reader who is at its end, with no source open before them.
  function extendLog({ events, isNewLog }, isLogAtEnd) {
    const isOpen = [...log.querySelectorAll("[open]")].some((one) => one.offsetTop + one.offsetHeight > log.scrollTop);
    if (isNewLog) log.replaceChildren();
    log.insertAdjacentHTML("beforeend", events);
    if (isNewLog || (isLogAtEnd && !isOpen)) log.scrollTop = log.scrollHeight;
  }

  function wakeBots() {
    clearTimeout(botsTimer);
    const pace = Number(setup.elements.pace.value);
    const mayPlay = () => table.dataset.turn === "bot" && !primer.open;
    if (mayPlay()) botsTimer = setTimeout(inTurn, pace, () => mayPlay() && act("let_bots_play", { at_once: !pace }));
  }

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

  async function begin(action, parameters) {
    const answer = await ask(action, { addresses: await addresses(), ...parameters });
    if (answer.scene) {
      status.textContent = "";
      felt.classList.remove("rb-idle");
      scene.inert = false;
      part("tools").hidden = part("extras").hidden = false;
      part("outline").innerHTML = answer.primer;
      if (!keeper.read().taught && !answer.keep.over) primer.showModal();
    }
    show(answer);
    bringIntoView();
    if (!primer.open) focusTable();
    return answer;
  }

  // The game that the browser has kept. If it will not open, it can still be downloaded.
  async function takeUp() {
    keeper.catchUp();
    current = keeper.read();
    part("extras").hidden = false;
    const answer = await begin("resume", { game: current.game, read: current.read });
    if (answer.scene && keeper.read().isChanged) noteChange(settings.differences(answer.settings));
  }

  // Ask before a game that is not over is replaced by another.
  async function mayReplace(question) {
    const { game, over } = keeper.hasMovedOn() ? { ...current, ...keeper.read() } : current;
    if (!game || over) return true;
    asking.querySelector("p").textContent = question;
    asking.returnValue = "";
    asking.showModal();
    await new Promise((resolve) => asking.addEventListener("close", resolve, { once: true }));
    return asking.returnValue === "replace";
  }

  async function deal() {
    if (!(await mayReplace("A new deal will take its place."))) return;
    const answer = await begin("start", { settings: settings.forGame() });
    if (answer.scene) keeper.write({ settings: settings.values(), isChanged: false });
  }

  async function open(source, what) {
    const { game, refusal } = await ask("examine", source);
    if (refusal) return show({ refusal });
    if (game === current.game || !(await mayReplace(`The game in this ${what} will take its place.`))) return;
    const answer = await begin("resume", { game });
    if (!answer.scene) return;
    // Its readings and agreements stay its own: in the folded form they would govern later games unseen.
    settings.set({ players: answer.settings.players, deals: answer.settings.deals });
    const differences = settings.differences(answer.settings);
    keeper.write({ settings: settings.values(), isChanged: differences.length > 0 });
    if (differences.length) noteChange(differences);
  }

  // The link leaves the address, or a reload would go back to it.
  function openLink() {
    const link = location.hash.match(/^#game=(.*)/)?.[1];
    if (link === undefined) return;
    inTurn(async () => {
      await open({ link }, "link");
      history.replaceState(history.state, "", location.pathname + location.search);
    });
  }

  function noteChange(differences = []) {
    const own = differences.map((words) => `“${words}” `).join("");
    status.textContent = `The game on the table keeps its own settings${own ? ":" : "."} ${own}Yours will apply when you next press Deal.`;
  }

  // A second click, made before the table was redrawn, is not a second move.
  const play = (move, control) => inTurn(() => control.isConnected && act("play", { move }));

  // But another card is, if it may be played once the table has been redrawn.
  function playCard(card, button) {
    const isAnother = card !== lastCard;
    const isPlayable = () => scene.querySelector(`.rb-hand [data-card="${card}"]:not(.rb-dimmed, [aria-pressed])`);
    lastCard = card;
    inTurn(() => (button.isConnected || (isAnother && isPlayable())) && act("play", { move: card }));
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
    bringIntoView();
    if (isByKey) first?.focus();
  }

  function useCards(button) {
    const { chosen, takes } = button.dataset;
    const [held, taken] = [chosenIn(".rb-hand"), chosenIn(":is(.rb-piles, .rb-spot)")];
    if (!held) show({ refusal: "<p>First choose from your hand.</p>" });
    else if (takes === undefined) play(`${chosen} ${held}`.trim(), button);
    else play(taken ? `${held} ${chosen} ${taken}` : held, button);
  }

  const actions = {
    deal: () => setup.requestSubmit(),
    "go-on": (button) => inTurn(() => button.isConnected && act("go_on")),
    undo: () => inTurn(() => act("undo")),
    hint: () => inTurn(() => act("hint")),
    why: () => inTurn(() => (part("why") ? show({}) : act("why"))),
    close: () => {
      show({});
      focusTable();
    },
    read: () => {
      account.scrollIntoView({ block: "nearest" });
      part("sheet").focus({ preventScroll: true });
    },
    retry: () => {
      for (const work of failed) inTurn(work);
      failed.clear();
    },
    teach: () => primer.showModal(),
    "choose-file": () => file.click(),
    share: () =>
      inTurn(async () => {
        if (!table.dataset.turn) return;
        const link = new URL(`#game=${(await ask("link")).link}`, location.href);
        if (await copy(link.href)) part("done").textContent = "Link copied. It holds every hand, and the moves so far.";
      }),
    download: () =>
      inTurn(() => {
        const href = URL.createObjectURL(new Blob([current.game], { type: "application/json" }));
        element("a", { href, download: `${name}.json` }).click();
        part("done").textContent = `Open it here again, or run “rulebook replay ${name}.json”.`;
      }),
  };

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

  felt.addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter") event.preventDefault(); // a key held down plays once
    if (event.key === "Escape") {
      showNotice({});
      pressing.clear();
    }
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const ring = [
      ...scene.querySelectorAll("button.rb-card, button.rb-spot[tabindex='0']"),
      ...turn.querySelectorAll(".rb-every[open] button:not([hidden])"),
    ];
    if (step && ring.includes(event.target) && !event.altKey) {
      event.preventDefault();
      ring.at((ring.indexOf(event.target) + step) % ring.length).focus();
    }
  });

  table.addEventListener("submit", (event) => {
    const form = event.target;
    if (form.method === "dialog") return;
    event.preventDefault();
    if (form === setup) return inTurn(deal);
    if (table.dataset.turn) play(form.querySelector("input, select").value, form);
    if (form === part("typed")) form.reset();
  });

  setup.addEventListener("change", (event) => {
    const target = /** @type {Found} */ (event.target);
    if (target === file) return;
    const isChanged = target.name !== "pace" && Boolean(table.dataset.turn);
    keeper.write({ settings: settings.values(), ...(isChanged && { isChanged }) });
    if (isChanged) noteChange();
    if (target.name === "pace") wakeBots();
  });

  file.addEventListener("change", () => {
    const [chosen] = file.files;
    if (chosen?.size > LARGEST_FILE) return show({ refusal: "<p>That file is over the limit of 64 MB.</p>" });
    const reader = new FileReader();
    reader.onloadend = () => {
      file.value = "";
      if (reader.error) show({ refusal: "<p>That file cannot be read.</p>" });
      else inTurn(() => open({ file: `${reader.result}`.split(",")[1] ?? "" }, "file"));
    };
    if (chosen) reader.readAsDataURL(chosen);
  });

  primer.addEventListener("close", () => {
    keeper.write({ taught: true });
    bringIntoView();
    focusTable();
    wakeBots();
  });

  // The game's own page has the rules in full, if its editor wrote them out.
  part("guide")?.addEventListener(
    "toggle",
    async ({ target }) => {
      const address = new URL(target.dataset.address, location.href);
      const text = await fetch(address).then(
        (answer) => answer.text(),
        () => "",
      );
      const guide = new DOMParser().parseFromString(text, "text/html").getElementById("how-to-play");
      if (!guide) return;
      for (const unwanted of guide.querySelectorAll("h2, figure, .headerlink")) unwanted.remove();
      for (const link of guide.querySelectorAll("a[href]"))
        link.href = new URL(link.getAttribute("href"), address).href;
      target.lastElementChild.replaceChildren(...guide.children);
    },
    { once: true },
  );

  setup.hidden = false;
  if (keeper.isNewer()) {
    current = {};
    keeper.catchUp();
    status.textContent = "A newer version of this site has kept a game here. Reload the page to go on with it.";
  } else {
    settings.set(current.settings ?? {});
    if (current.game) inTurn(takeUp);
  }
  addEventListener("hashchange", openLink);
  openLink();
}
