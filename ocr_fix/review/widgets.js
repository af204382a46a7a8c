// Small parts that the report and the desk share. Text reaches the page only as text nodes.

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag */
export function element(tag, className = "", ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children.filter((child) => child !== null && child !== undefined && child !== false));
  return made;
}

export function button(className, label, onclick, key) {
  const made = element("button", className, key && element("kbd", "", key), label);
  if (key) made.firstElementChild.ariaHidden = "true";
  return Object.assign(made, { type: "button", onclick });
}

/** @type {(number: number, noun: string) => string} */
export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

/** For searching: case, accents, ligatures and the shape of apostrophes do not count. */
export const folded = (text) =>
  text
    .toLowerCase()
    .replaceAll("œ", "oe")
    .replaceAll("æ", "ae")
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replace(/[’‘ʼ]/g, "'")
    .replace(/\s+/g, " ");

/** A word without the punctuation around it. */
export const core = (word) => word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}\p{M}]+$/gu, "");

/** A modal form. Enter sends it and Escape drops it. Returns the form. */
export function dialog(title, content, { label = "", send = null, dropped = null } = {}) {
  const form = element("form", "", element("h2", "", title), ...content);
  const box = element("dialog", "proof-dialog", form);
  const close = () => {
    box.close();
    box.remove();
  };
  const drop = () => {
    close();
    dropped?.();
  };
  const submit = label && element("button", "proof-primary", label);
  form.append(element("p", "proof-buttons", submit, button("", label ? "Cancel" : "Close", drop)));
  form.onsubmit = (event) => {
    event.preventDefault();
    close();
    send?.(event.submitter);
  };
  form.onkeydown = (event) => {
    const isSending = event.key === "Enter" && !event.shiftKey && !event.isComposing;
    if (label && isSending && event.target.matches("textarea, select, [type=checkbox]")) {
      event.preventDefault();
      form.requestSubmit();
    }
  };
  box.oncancel = (event) => {
    event.preventDefault();
    drop();
  };
  box.ariaLabel = title;
  document.body.append(box);
  box.showModal();
  const first = form.querySelector("input:not([type=checkbox]), textarea") ?? submit;
  (first || form.querySelector("button")).focus({ preventScroll: true });
  if (first instanceof HTMLInputElement) first.select();
  return form;
}

/** A list in which a digit picks. */
export function menu(title, options, pick) {
  const buttons = options.map((option, number) =>
    Object.assign(button("", option, null, `${number + 1}`), { type: "submit", value: option }),
  );
  const form = dialog(title, [element("div", "proof-menu", ...buttons)], { send: (chosen) => pick(chosen.value) });
  form.addEventListener("keydown", (event) => {
    const chosen = buttons[Number(event.key) - 1];
    if (!chosen) return;
    event.preventDefault();
    event.stopPropagation();
    chosen.click();
  });
}

/** A map that outlives the page. Where storage is forbidden or full, it lasts as long as the page. */
export class Kept {
  #own = new Map();
  isStored = true;

  constructor(name) {
    this.prefix = `${name}:`;
  }

  get(key) {
    if (this.#own.has(key)) return this.#own.get(key);
    return this.#stored(() => JSON.parse(localStorage.getItem(this.prefix + key)) ?? undefined);
  }

  set(key, value) {
    this.#own.set(key, value);
    this.#stored(() => {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
      this.#own.delete(key);
    });
  }

  delete(key) {
    this.#own.delete(key);
    this.#stored(() => localStorage.removeItem(this.prefix + key));
  }

  keys() {
    const stored = (this.#stored(() => Object.keys(localStorage)) ?? [])
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => key.slice(this.prefix.length));
    return [...new Set([...stored, ...this.#own.keys()])];
  }

  #stored(use) {
    try {
      return use();
    } catch {
      this.isStored = false;
    }
  }
}
