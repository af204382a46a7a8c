// Speak to the server, and show what goes wrong.
import { button, element } from "#review/widgets.js";
import { resume, token } from "./token.js";

sessionStorage.tab ??= crypto.randomUUID();
const tab = sessionStorage.tab;
const COMMAND = `rulebook edit${location.port === "8001" ? "" : ` --port ${location.port || 80}`}`;
const GONE = `The desk has stopped. Run \`${COMMAND}\` again, and this tab will carry on.`;
const TAKEN = `The desk has stopped, and something else now answers at its address. Stop that and run \`${COMMAND}\`.`;
/** Once the desk has stopped, nothing is sent to its port until it has proved to be back. */
let isGone = false;

export const byId = (id) => document.getElementById(id);

/** `conflict`, `theirs` and `question` are as the server gives them. */
export class Failure extends Error {
  constructor({ error = "", ...details }) {
    super(error);
    Object.assign(this, details);
  }
}

async function reach(path, options) {
  const headers = { "Content-Type": "application/json", ...options.headers };
  const ask = () => fetch(`api/${path}`, { ...options, headers: { ...headers, "X-Desk-Token": token } });
  let error = GONE;
  try {
    const response = isGone ? null : await ask();
    if (response && response.status !== 403) return response;
    isGone = true;
    if (await resume()) {
      isGone = false;
      return await ask();
    }
    error = TAKEN;
  } catch {
    // Nothing answers.
  }
  isGone = true;
  throw new Failure({ error, isGone });
}

async function call(path, options = {}) {
  const response = await reach(path, options);
  const answer = await response.json().catch(() => {
    throw new Failure({ error: `The desk answered: ${response.statusText}.` });
  });
  if (!response.ok) throw new Failure(answer);
  return answer;
}

const query = (values) => new URLSearchParams({ least: byId("least").value, ...values });
export const get = (name, values = {}) => call(`${name}?${query(values)}`);
export const post = (name, values) =>
  call(`${name}?${query({})}`, { method: "POST", body: JSON.stringify({ ...values, tab }) });
export const postBytes = (name, values, body) =>
  call(`${name}?${query(values)}`, { method: "POST", body, headers: { "Content-Type": "application/octet-stream" } });
export const imageAddress = (source, number) => `api/image?${new URLSearchParams({ source, number, token })}`;

export function say(message) {
  byId("status").textContent = message;
}

/** A notice stays until another of its name replaces it. Without a message, it goes. */
export function notice(name, message, choices = {}) {
  const old = [...byId("notices").querySelectorAll(".notice")].find((node) => node.dataset.name === name);
  if (!message) return old?.remove();
  if (old?.firstChild.textContent === message) return;
  const buttons = Object.entries(choices).map(([label, choose]) =>
    button("", label, () => {
      notice(name);
      choose();
    }),
  );
  const made = element("p", "notice", element("span", "", message), ...buttons);
  made.dataset.name = name;
  if (old) old.replaceWith(made);
  else byId("notices").append(made);
}
