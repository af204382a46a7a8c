// Speak to the server, and show what goes wrong.
import { button, element } from "#review/widgets.js";

const token = new URLSearchParams(location.search).get("token");
sessionStorage.tab ??= crypto.randomUUID();
const tab = sessionStorage.tab;
const GONE = "The desk has stopped. Run `rulebook edit` again, and open the address that it prints.";

export const byId = (id) => document.getElementById(id);

/** `conflict`, `theirs` and `question` are as the server gives them. */
export class Failure extends Error {
  constructor({ error = "", ...details }) {
    super(error);
    Object.assign(this, details);
  }
}

async function call(path, options = {}) {
  const headers = { "X-Desk-Token": token, "Content-Type": "application/json" };
  let response, answer;
  try {
    response = await fetch(`api/${path}`, { ...options, headers });
    answer = await response.json();
  } catch {
    throw new Failure(
      response ? { error: `The desk answered: ${response.statusText}.` } : { error: GONE, isGone: true },
    );
  }
  if (response.status === 403) throw new Failure({ error: GONE, isGone: true });
  if (!response.ok) throw new Failure(answer);
  return answer;
}

const query = (values) => new URLSearchParams({ least: byId("least").value, ...values });
export const get = (name, values = {}) => call(`${name}?${query(values)}`);
export const post = (name, values) =>
  call(`${name}?${query({})}`, { method: "POST", body: JSON.stringify({ ...values, tab }) });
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
