// A table. Python draws it and judges every move; this passes on what the player does.
for (const table of document.querySelectorAll(".rb-table")) {
  const { copy, element, python } = rulebook;
  const name = table.dataset.game;
  const addresses = JSON.parse(table.dataset.addresses);
  const [setup, status, scene, refusal, extras, log] = ["setup", "status", "scene", "refusal", "extras", "log"].map(
    (part) => table.querySelector(`.rb-${part}`),
  );
  let botsTimer = 0;
  let queue = Promise.resolve();

  // One thing at a time, so that answers are shown in the order of the game.
  function inTurn(work) {
    queue = queue
      .then(() => (table.ariaBusy = "true"))
      .then(work)
      .catch((error) => (status.textContent = error.message))
      .finally(() => (table.ariaBusy = "false"));
  }

  const ask = (action, parameters = {}) => python.call(`table.${action}`, { name, ...parameters });

  // Python has escaped all the text in this markup.
  function show(answer) {
    status.textContent = "";
    refusal.innerHTML = answer.refusal ?? "";
    if (answer.refusal) return refusal.scrollIntoView({ block: "nearest" });
    const hadFocus = scene.contains(document.activeElement);
    scene.innerHTML = answer.scene;
    table.dataset.turn = answer.turn;
    log.insertAdjacentHTML("beforeend", answer.events);
    log.scrollTop = log.scrollHeight;
    if (hadFocus) focusTable();
    clearTimeout(botsTimer);
    if (answer.turn === "bot") {
      const pace = Number(setup.elements.pace.value);
      botsTimer = setTimeout(inTurn, pace, async () => show(await ask("let_bots_play", { at_once: !pace })));
    }
  }

  // The hand, if it can be used; Tab then leads on to the buttons.
  function focusTable() {
    const first = scene.querySelector(".rb-hand button:not(.rb-dimmed)") ?? scene.querySelector(".rb-prompt");
    first.focus({ preventScroll: true });
  }

  async function begin(action, parameters) {
    if (!python.isReady()) status.textContent = "Loading Python, which takes a few seconds the first time…";
    const answer = await ask(action, { addresses, ...parameters });
    if (!answer.refusal) {
      log.replaceChildren();
      scene.classList.remove("rb-idle");
      extras.hidden = false;
    }
    for (const [field, value] of Object.entries(answer.settings ?? {})) {
      const input = setup.elements[field];
      if (input) input.value = value ?? "";
      if (input?.selectedIndex < 0) input.selectedIndex = 0;
    }
    show(answer);
    if (!answer.refusal) {
      focusTable();
      scene.querySelector(".rb-turn").scrollIntoView({ block: "nearest" });
    }
  }

  function settings() {
    const chosen = { readings: {}, agreements: {} };
    for (const { name: field, value, dataset } of setup.querySelectorAll("[name]:not([name=pace])")) {
      const isNumber = dataset.group !== "readings" && !isNaN(value);
      if (value) (chosen[dataset.group] ?? chosen)[field] = isNumber ? Number(value) : value;
    }
    return chosen;
  }

  // A second click, made before the table was redrawn, is not a second move.
  const play = (move, control) => inTurn(async () => control.isConnected && show(await ask("play", { move })));
  const chosenIn = (place) =>
    [...scene.querySelectorAll(`${place} [aria-pressed=true]`)].map((card) => card.dataset.card).join(" ");

  scene.addEventListener("click", ({ target }) => {
    const button = target.closest("button[type=button]");
    if (!button) return;
    const { card, move, chosen } = button.dataset;
    const [held, taken] = [chosenIn(".rb-hand"), chosenIn(".rb-piles")];
    if (button.ariaPressed) button.ariaPressed = button.ariaPressed === "false";
    else if (!chosen) play(card ?? move, button);
    else if (!held || (chosen === "takes" && !taken)) show({ refusal: "<p>Choose the cards first.</p>" });
    else play(chosen === "takes" ? `${held} takes ${taken}` : `${chosen} ${held}`, button);
  });

  scene.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const cards = [...scene.querySelectorAll("button.rb-card")];
    if (step && cards.includes(event.target)) {
      event.preventDefault();
      cards.at((cards.indexOf(event.target) + step) % cards.length).focus();
    }
  });

  table.addEventListener("submit", (event) => {
    event.preventDefault();
    const form = event.target;
    if (form === setup) {
      history.replaceState(null, "", location.pathname + location.search);
      inTurn(() => begin("start", { settings: settings() }));
    } else {
      play(`${form.dataset.verb ?? ""} ${form.querySelector("input").value}`, form);
      if (!form.dataset.verb) form.reset();
    }
  });

  extras.querySelector("[data-do=share]").onclick = () =>
    inTurn(async () => {
      history.replaceState(null, "", `#game=${(await ask("saved")).link}`);
      if (await copy(location.href)) status.textContent = "Link copied. It holds every hand, and the moves so far.";
    });

  extras.querySelector("[data-do=download]").onclick = () =>
    inTurn(async () => {
      const href = URL.createObjectURL(new Blob([(await ask("saved")).file], { type: "application/json" }));
      element("a", { href, download: `${name}.json` }).click();
      status.textContent = `To see it again, run “rulebook replay ${name}.json”.`;
    });

  function openLink() {
    const link = location.hash.match(/^#game=(.*)/)?.[1];
    if (link !== undefined) inTurn(() => begin("resume", { link }));
  }

  setup.hidden = false;
  addEventListener("hashchange", openLink);
  openLink();
}
