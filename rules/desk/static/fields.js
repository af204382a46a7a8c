// Fields that save themselves, and keep their typing until it is in a file.
import { dialog, element } from "#review/widgets.js";
import { notice } from "./api.js";
import { keys, session } from "./session.js";

export const labelled = (label, input) => element("label", "", element("span", "", label), input);

/**
 * It saves on Enter, and when the focus goes elsewhere in the page. Shift+Enter starts a line.
 * Escape keeps what is typed in a long text, and drops it from a single line, such as an id.
 */
export class Field {
  #name;
  #stored;
  #was;
  #save;
  #isDirty = false;
  #isSending = false;
  /** The value that could not be saved. It is sent again on Enter, but not on every blur. */
  #refused = null;

  /** `leave` takes the focus away once the editor is done. */
  constructor(input, leave = () => this.commit()) {
    this.input = input;
    input.oninput = () => {
      this.#isDirty = true;
      session.typing.set(this.#name, { value: input.value, was: this.#was });
    };
    const isLine = input.matches("input");
    // In another window, the editor may be looking up the rest of a half-typed id.
    input.onblur = () => (isLine && document.activeElement === input) || this.commit();
    input.onkeydown = (event) => {
      const isDone = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
      if (!isDone || event.isComposing) return;
      event.preventDefault();
      this.#refused = null;
      if (event.key === "Escape" && isLine) this.#settle(this.#name, this.#stored);
      leave();
    };
  }

  /** Show a stored value, unless there is typing over it. `save(was, value)` stores another. */
  show(name, stored, save) {
    [this.#stored, this.#save] = [stored, save];
    if (name === this.#name && this.#isDirty && this.input.value !== stored) return;
    if (session.typing.get(name)?.value === stored) session.typing.delete(name);
    // Typing that is kept for the field in hand, and is not in it, is another tab's.
    const typed = name === this.#name ? undefined : session.typing.get(name);
    this.#isDirty = Boolean(typed);
    Object.assign(this.input, { value: typed?.value ?? stored, ariaInvalid: `${Boolean(typed)}` });
    [this.#name, this.#was] = [name, typed?.was ?? stored];
  }

  /** What it belongs to has another name now. Any typing goes with it. */
  rename(name) {
    if (!this.#isDirty || this.#isSending) return;
    session.typing.delete(this.#name);
    session.typing.set(name, { value: this.input.value, was: this.#was });
    this.#name = name;
  }

  commit() {
    const [name, was, save, { value }] = [this.#name, this.#was, this.#save, this.input];
    if (!this.#isDirty) return;
    if (value === was) return this.#settle(name, was);
    if (value !== this.#refused) this.#send(name, was, value, save);
  }

  #send(name, was, value, save) {
    this.#refused = value;
    keys.run(async () => {
      try {
        this.#isSending = true;
        await Promise.resolve(save(was, value)).finally(() => (this.#isSending = false));
      } catch (error) {
        if (error.isDeclined) this.#settle(name, was);
        else session.typing.set(name, { value: name === this.#name ? this.input.value : value, was });
        if (name === this.#name && !error.isDeclined) Object.assign(this.input, { ariaInvalid: "true" }).focus();
        if (name !== this.#name && !error.isDeclined) error.message += ` You typed « ${value} ».`;
        if (error.isGone) this.#refused = null;
        if (typeof error.theirs !== "string") throw error;
        keys.dropWaiting();
        return notice(name, `${error.message} It now reads « ${error.theirs} ». Yours is not saved.`, {
          "Keep mine": () => this.#send(name, error.theirs, name === this.#name ? this.input.value : value, save),
          "Take theirs": () => this.#settle(name, error.theirs),
        });
      }
      if (name === this.#name && this.#isDirty && this.input.value !== value) this.#was = value;
      else this.#settle(name, value);
      notice(name);
      session.watchers.forEach((watch) => watch(session.view));
    });
  }

  #settle(name, value) {
    session.typing.delete(name);
    this.#refused = null;
    if (name !== this.#name) return;
    this.#isDirty = false;
    this.show(name, value, this.#save);
  }
}

/** Ask for some texts, by label. If `save` fails, the form comes back with what was typed. */
export function ask(name, title, fields, save, complaint = "") {
  const typed = session.typing.get(name)?.values;
  const inputs = Object.entries(fields).map(([label, { value = "", long, options }], at) => {
    const input = element(
      options ? "select" : long ? "textarea" : "input",
      "",
      ...(options ?? []).map((option) => new Option(option)),
    );
    return { label, input: Object.assign(input, { value: typed?.[at] ?? value }) };
  });
  const values = () => inputs.map(({ input }) => input.value);
  const keep = () => session.typing.set(name, { values: values(), value: values().join(" — ") });
  const form = dialog(
    title,
    [
      complaint && element("p", "notice", complaint),
      ...inputs.map(({ label, input }) => labelled(label, input)),
    ].filter(Boolean),
    {
      label: "Save",
      dropped: () => session.typing.delete(name),
      send: () =>
        keys.run(async () => {
          keep();
          try {
            await save(...values());
            session.typing.delete(name);
          } catch (error) {
            keys.dropWaiting();
            if (error.isDeclined) return session.typing.delete(name);
            const theirs =
              typeof error.theirs === "string" ? ` It now reads « ${error.theirs} ». Save again to replace that.` : "";
            ask(name, title, fields, save, error.message + theirs);
          }
        }),
    },
  );
  form.oninput = keep;
  inputs.find(({ input }) => !input.value)?.input.focus();
}

/** A `save` for `ask`, which after a conflict that the editor has seen replaces the other's text. */
export function over(was, save) {
  return (value) =>
    save(was, value).catch((error) => {
      if (typeof error.theirs === "string") was = error.theirs;
      throw error;
    });
}
