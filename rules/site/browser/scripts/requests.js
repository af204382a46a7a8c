// What a table asks of Python: one thing at a time, and again if Python could not be loaded.
import { element } from "#site/common.js";
import { interpreter } from "#site/python.js";

const python = interpreter();

/** @param {HTMLElement} table */
export function requestsOf(table) {
  const status = table.querySelector(".rb-status");
  const failed = new Set(); // what could not be done for want of Python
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
    const answer = await python.call(`table.${action}`, { name: table.dataset.game, ...parameters });
    if (!wasReady) status.textContent = "";
    failed.clear();
    return answer;
  }

  function retry() {
    for (const work of failed) inTurn(work);
    failed.clear();
  }

  return Object.seal({ inTurn, ask, retry, isReady: python.isReady });
}
