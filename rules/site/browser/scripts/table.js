// A table: which game is on it, and whose turn it is. Python draws it and judges every move.
import { feltOf } from "#site/felt.js";
import { gesturesAt } from "#site/gestures.js";
import { fillWhenOpened } from "#site/guide.js";
import { keeperOf } from "#site/keeping.js";
import { requestsOf } from "#site/requests.js";
import { tableSettings } from "#site/settings.js";
import { sharingAt } from "#site/sharing.js";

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
  const [setup, status, primer, asking] = ["setup", "status", "primer", "asking"].map(part);
  const requests = requestsOf(table);
  const { inTurn, ask } = requests;
  const felt = feltOf(table, () => gestures.reset());
  const settings = tableSettings(setup);
  const keeper = keeperOf(`rulebook table ${location.pathname.replace(/\.html$/, "")} ${name}`);
  let current = keeper.read(); // its `game` and `over`, even where the browser keeps nothing
  let botsTimer = 0;

  // Do something to the game, unless another tab has gone on with it, or Python has lost it.
  async function act(action, parameters) {
    if (keeper.hasMovedOn() && keeper.read().game) {
      await takeUp();
      felt.say("This game went on in another tab. Here is how it stands now.");
    } else {
      if (!requests.isReady()) await begin("resume", { game: current.game, read: current.read });
      show(await ask(action, parameters), { isUnasked: action === "let_bots_play" });
    }
  }

  function show(answer, how) {
    if (answer.keep) keep(answer.keep);
    felt.show(answer, how);
    if (answer.scene && answer.refusal) clearTimeout(botsTimer);
    else if (answer.scene) wakeBots();
  }

  function keep(state) {
    current = state;
    if (!keeper.write(state)) status.textContent = "This browser cannot keep the game. Download it before you leave.";
  }

  function wakeBots() {
    clearTimeout(botsTimer);
    const pace = Number(setup.elements.pace.value);
    const mayPlay = () => table.dataset.turn === "bot" && !primer.open;
    if (mayPlay()) botsTimer = setTimeout(inTurn, pace, () => mayPlay() && act("let_bots_play", { at_once: !pace }));
  }

  async function begin(action, parameters) {
    const answer = await ask(action, { addresses: await addresses(), ...parameters });
    if (answer.scene) {
      status.textContent = "";
      felt.wake(answer.primer);
      if (!keeper.read().taught && !answer.keep.over) primer.showModal();
    }
    show(answer);
    felt.bringIntoView();
    if (!primer.open) felt.focusTable();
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

  function noteChange(differences = []) {
    const own = differences.length ? ` It has ${differences.map((words) => `“${words}”`).join(" and ")}.` : "";
    status.textContent = `The game on the table keeps its own settings. Press Deal to use yours.${own}`;
  }

  const sharing = sharingAt(table, requests, { open, saved: () => current.game, refuse: felt.refuse });
  const send = (move, isMeant) => inTurn(() => isMeant() && act("play", { move }));
  const gestures = gesturesAt(table, felt, send, {
    ...sharing.actions,
    deal: () => setup.requestSubmit(),
    "go-on": (button) => inTurn(() => button.isConnected && act("go_on")),
    undo: () => inTurn(() => act("undo")),
    hint: () => inTurn(() => act("hint")),
    why: () => inTurn(() => (part("why") ? show({}) : act("why"))),
    close: () => {
      show({});
      felt.focusTable();
    },
    read: () => {
      part("account").scrollIntoView({ block: "nearest" });
      part("sheet").focus({ preventScroll: true });
    },
    retry: requests.retry,
    teach: () => primer.showModal(),
  });

  setup.addEventListener("submit", (event) => {
    event.preventDefault();
    inTurn(deal);
  });

  setup.addEventListener("change", (event) => {
    const target = /** @type {Found} */ (event.target);
    if (target.type === "file") return;
    const isChanged = target.name !== "pace" && Boolean(table.dataset.turn);
    keeper.write({ settings: settings.values(), ...(isChanged && { isChanged }) });
    if (isChanged) noteChange();
    if (target.name === "pace") wakeBots();
  });

  primer.addEventListener("close", () => {
    keeper.write({ taught: true });
    felt.bringIntoView();
    felt.focusTable();
    wakeBots();
  });

  if (part("guide")) fillWhenOpened(part("guide"));
  setup.hidden = false;
  if (keeper.isNewer()) {
    current = {};
    keeper.catchUp();
    status.textContent = "A newer version of this site has kept a game here. Reload the page to go on with it.";
  } else {
    settings.set(current.settings ?? {});
    if (current.game) inTurn(takeUp);
  }
  sharing.openLink();
}
