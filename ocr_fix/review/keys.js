// One key to a command. Commands run one at a time, and keys pressed meanwhile wait their turn.
import { dialog, element } from "#review/widgets.js";

/** @typedef {[keys: string[], label: string, run: (key?: string) => unknown, button?: string]} Command */

const TAKES_NO_TEXT = ["checkbox", "radio", "range", "file", "button", "submit"];
const NAMES = { " ": "Space", ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };

export class Keys {
  #commands = [];
  #waiting = [];
  #running = 0;
  #last = Promise.resolve();
  #clicked = null;

  /** `isActive` says whether a key applies now. `failed` is told of a command that throws. */
  constructor({ isActive, failed = reportError }) {
    this.isActive = isActive;
    this.failed = failed;
    addEventListener("keydown", (event) => this.#pressed(event));
    addEventListener("mousedown", (event) => {
      const target = /** @type {Element} */ (event.target);
      const label = /** @type {unknown} */ (target.closest("label"));
      this.#clicked = label instanceof HTMLLabelElement ? label.control : target.closest("select");
    });
  }

  get isBusy() {
    return this.#running > 0;
  }

  /** @param {string} group @param {Command[]} commands */
  add(group, commands) {
    for (const [keys, label, run] of commands) this.#commands.push({ group, keys, label, run });
  }

  /** Do something once all that was asked before is done. */
  run(work) {
    this.#running++;
    document.body.ariaBusy = "true";
    this.#last = this.#last
      .then(work)
      .catch((error) => {
        this.dropWaiting();
        this.failed(error);
      })
      .then(() => {
        this.#running--;
        while (!this.isBusy && this.#waiting.length) this.#replay(this.#waiting.shift());
        document.body.ariaBusy = `${this.isBusy}`;
      });
    return this.#last;
  }

  /** Keys that were typed ahead must not answer a question that has not been seen. */
  dropWaiting() {
    this.#waiting = [];
  }

  /** What a key does, for a button that does the same. */
  perform(key) {
    return this.#command(key)?.run(key);
  }

  help() {
    const groups = [...new Set(this.#commands.map((command) => command.group))];
    const shown = (keys) =>
      (keys.length > 4 ? [`${keys[0]}–${keys.at(-1)}`] : keys).map((key) =>
        element(
          "kbd",
          "",
          key.replace(/^ $|Arrow\w+/, (name) => NAMES[name]),
        ),
      );
    const rows = (group) =>
      this.#commands
        .filter((command) => command.group === group)
        .flatMap(({ keys, label }) => [element("dt", "", ...shown(keys)), element("dd", "", label)]);
    dialog("Keys", [
      element(
        "div",
        "proof-keys",
        ...groups.map((group) => element("section", "", element("h3", "", group), element("dl", "", ...rows(group)))),
      ),
    ]);
  }

  #pressed(event) {
    const { key, target } = event;
    if (key === "Tab") this.#clicked = null;
    if (event.defaultPrevented || !key || this.#takes(target, key)) return;
    const isControl = (event.ctrlKey || event.metaKey) && !event.altKey;
    const isButtons = target.closest?.("button, a, summary") && ["Enter", " "].includes(key);
    if (!this.isActive(key) || isButtons || (event.altKey && !event.ctrlKey && key.length > 1)) return;
    const hasShift = event.shiftKey && (isControl || key.startsWith("Arrow"));
    const name = `${isControl ? "Ctrl+" : ""}${hasShift ? "Shift+" : ""}${isControl ? key.toLowerCase() : key}`;
    const isTyping = name.length === 1 || ["Enter", "Backspace", "Escape"].includes(name);
    if (!this.#command(name) && !(this.isBusy && isTyping)) return;
    event.preventDefault();
    if (this.isBusy) this.#waiting.push(name);
    else this.#replay(name);
  }

  /** A checkbox has no use for letters. Nor has a list that was clicked, though it keeps the focus. */
  #takes(target, key) {
    if (target.closest?.("dialog")) return true;
    const isLetter = key.replace(/^Ctrl\+(Shift\+)?/, "").length === 1;
    if (target.matches?.("select")) return !isLetter || target !== this.#clicked;
    if (!target.matches?.("input, textarea")) return false;
    return !isLetter || key === " " || !TAKES_NO_TEXT.includes(target.type);
  }

  #command(name) {
    return this.#commands.find((command) => command.keys.includes(name));
  }

  /** A key that waited goes wherever it would have gone, which may by now be a field. */
  #replay(key) {
    const target = /** @type {Found} */ (document.activeElement);
    if (!this.#takes(target, key)) {
      this.run(() => this.perform(key));
    } else if (!target.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }))) {
      // The field has dealt with it.
    } else if (key === "Enter") {
      target.form?.requestSubmit(target.type === "submit" ? target : null);
    } else if (key === "Escape") {
      target.closest("dialog")?.dispatchEvent(new Event("cancel"));
    } else if (key === "Backspace" || key.length === 1) {
      document.execCommand(key === "Backspace" ? "delete" : "insertText", false, key);
    }
  }
}
