// The proofreading view, in the report and at the desk: passages of words, a cursor, and a card
// for the word under it.
/** @import { Command, Keys } from "#review/keys.js" */
import { button, core, count, dialog, element, folded } from "#review/widgets.js";

/**
 * @typedef {{ key: string, words: Word[], node?: HTMLElement, nodes?: HTMLElement[] }} Passage
 * @typedef {{ text: string, space: string, scanned: string, doubt?: Doubt }} Word
 * @typedef {{ length: number, chance: number, why?: string, agreeing?: string[], readings: Reading[] }} Doubt
 *   It is on the first of its words.
 * @typedef {{ text: string, from?: string, credited?: boolean }} Reading
 */

/**
 * @typedef {object} Host What stores the text: the report or the desk.
 * @property {(passage: Passage, start: number, end: number, text: string) => unknown} mend
 *   Put the text for those words, and `show` the result.
 * @property {(old: string) => any} alike The other places of a word.
 * @property {(old: string, text: string, places: any[]) => unknown} mendAlike
 * @property {(asked: { words?: string, backwards?: boolean }) => string | Promise<string>} seek
 *   Show the next passage with the words, or else with a doubt. Returns its key.
 * @property {(step: number) => unknown} turn Show the next page, or the one before.
 * @property {(message: string) => void} say
 * @property {() => void} moved
 * @property {(words: Word[]) => Node} [printed] A picture of the words.
 * @property {boolean} [staysInPassage]
 */

/** @param {Word[]} words */
export const textOf = (words) =>
  words
    .map((word) => word.text + word.space)
    .join("")
    .trimEnd();
const MOST_LISTED = 300;
/** A French word that has lost its vowel, unlike an English possessive or a closing quotation mark. */
const ELIDED = /(?<![\p{L}\p{M}\p{N}'’‘])(?:[cdjlmnst]|\p{L}*qu|aujourd|entr)['’]$/iu;

/** @template {Passage} HostsPassage */
export class Proofreader {
  /** @type {HostsPassage[]} */
  passages = [];
  #key;
  #word = 0;
  #anchor = null;
  #offer = null;
  #sought = "";

  /**
   * `text` holds the passages, and has the focus. `typing` keeps what is typed until it is stored.
   * @param {{ text: HTMLElement, card: HTMLElement, keys: Keys, host: Host, typing?: any }} parts
   */
  constructor({ text, card, keys, host, typing = new Map() }) {
    this.text = text;
    this.card = card;
    this.keys = keys;
    this.host = host;
    this.typing = typing;
    text.addEventListener("mousedown", (event) => this.#clicked(event));
    // With the focus left on a button, the next Space would press that.
    const onWord = (run) => (key) => {
      this.focus();
      return this.passage && run(key);
    };
    /** @type {(commands: Command[]) => Command[]} */
    const wrapped = (commands) => commands.map(([keys, label, run]) => [keys, label, onWord(run)]);
    keys.add(
      "Move",
      wrapped([
        [["n", "N"], "Next doubt, or the one before", (key) => this.toDoubt(key === "N")],
        [["ArrowLeft", "ArrowRight"], "By a word", (key) => this.#step(key === "ArrowLeft" ? -1 : 1)],
        [["Shift+ArrowLeft", "Shift+ArrowRight"], "Select words", (key) => this.#extend(key.endsWith("Left") ? -1 : 1)],
        [["ArrowUp", "ArrowDown"], "By a passage", (key) => this.leap(key === "ArrowUp" ? -1 : 1)],
        [["Home", "End"], "First or last word", (key) => this.go(this.#key, key === "End" ? Infinity : 0)],
        [["PageUp", "PageDown"], "By a page", (key) => host.turn(key === "PageUp" ? -1 : 1)],
        [["/"], "Find words", () => this.#askToFind()],
      ]),
    );
    keys.add(
      "Proofread",
      wrapped([
        [[" "], "Accept the word as it stands", () => this.#mend(textOf(this.selected))],
        [["r"], "Reject the correction: back to the scan", () => this.#reject()],
        [[..."123456789"], "Pick a reading", (key) => this.#pick(Number(key) - 1)],
        [["e"], "Retype the word", () => this.#retype()],
        [["Delete"], "Take the word out", () => this.#mend("")],
        [["l"], "Make the last mend in like cases", () => this.#mendAlike()],
      ]),
    );
  }

  get passage() {
    return this.passages.find((passage) => passage.key === this.#key);
  }

  /** The words in hand: those selected, or those of the doubt under the cursor, or one. */
  get range() {
    const word = this.#word;
    if (this.#anchor !== null) return [Math.min(word, this.#anchor), Math.max(word, this.#anchor) + 1];
    const first = this.passage.words.findIndex((one, at) => at <= word && word < at + (one.doubt?.length ?? 0));
    return first < 0 ? [word, word + 1] : [first, first + this.passage.words[first].doubt.length];
  }

  get selected() {
    return this.passage.words.slice(...this.range);
  }

  get doubt() {
    const [{ doubt } = {}] = this.selected;
    return doubt?.length === this.selected.length ? doubt : null;
  }

  get isTyping() {
    return Boolean(this.text.querySelector(".proof-retype"));
  }

  /** Give each passage a `node`, for the host to put in the text before it calls `go`. */
  show(passages) {
    this.passages = passages;
    for (const passage of passages) {
      let doubted = 0;
      passage.nodes = passage.words.map((word, at) => {
        if (word.doubt) doubted = at + word.doubt.length;
        const node = element("span", "proof-word", word.text);
        node.classList.toggle("proof-doubt", at < doubted);
        node.classList.toggle("proof-changed", word.scanned.replace(/[-¬] | /g, "") !== word.text);
        return Object.assign(node, { place: [passage.key, at] });
      });
      passage.node = element(
        "p",
        "proof-passage",
        ...passage.nodes.flatMap((node, at) => [node, spacing(passage.words, at)]),
      );
    }
  }

  /** Without a word, the cursor goes to the passage's first doubt. */
  go(key, word, anchor = null) {
    this.#key = key;
    const words = this.passage?.words ?? [];
    word ??= words.findIndex((one) => one.doubt);
    this.#word = Math.max(0, Math.min(word, words.length - 1));
    this.#anchor = anchor;
    for (const node of this.text.querySelectorAll(".proof-cursor")) node.classList.remove("proof-cursor");
    if (!this.passage) return this.card.replaceChildren();
    const nodes = this.passage.nodes.slice(...this.range);
    nodes.forEach((node) => node.classList.add("proof-cursor"));
    this.#drawCard();
    this.host.moved();
    nodes[0]?.scrollIntoView({ block: "nearest" });
  }

  /** After `show`: stay where the cursor was. */
  stay() {
    this.go(this.#key, this.#word);
  }

  focus() {
    this.text.focus({ preventScroll: true });
  }

  async leap(step, word) {
    const next = this.passages[this.passages.indexOf(this.passage) + step];
    if (next) return this.go(next.key, word);
    if (await this.host.turn(step)) this.go(this.passages.at(step < 0 ? -1 : 0).key, word);
  }

  async toDoubt(backwards = false) {
    const places = (passage) => passage.words.flatMap((word, at) => (word.doubt ? [at] : []));
    if (!(await this.#seek(places, { backwards }))) this.host.say("No doubt is left.");
  }

  async find(words) {
    const wanted = folded(words).trim();
    const places = ({ words: all }) => {
      const forms = all.map((word) => folded(word.text));
      const ahead = (at) => forms.slice(at, at + wanted.split(" ").length).join(" ");
      return forms.flatMap((form, at) =>
        ahead(at).includes(wanted) && ahead(at).indexOf(wanted) < form.length ? [at] : [],
      );
    };
    if (wanted && !(await this.#seek(places, { words }))) this.host.say(`« ${words} » is not found.`);
  }

  async #seek(places, asked) {
    const [start, end] = this.range;
    const pick = (found) => found.at(asked.backwards ? -1 : 0);
    const near = pick(places(this.passage).filter((at) => (asked.backwards ? at < start : at >= end)));
    const key = near === undefined ? await this.host.seek(asked) : this.#key;
    if (key === null) return false;
    this.go(key, near ?? pick(places(this.passages.find((passage) => passage.key === key))));
    return true;
  }

  #askToFind() {
    const input = Object.assign(element("input"), { value: this.#sought, ariaLabel: "Words" });
    dialog("Find", [input], {
      label: "Find the next",
      send: () => {
        this.#sought = input.value;
        this.keys.run(() => this.find(input.value));
      },
    });
  }

  #step(step) {
    const [start, end] = this.range;
    const word = step < 0 ? start - 1 : end;
    if (this.passage.words[word]) return this.go(this.#key, word);
    return this.leap(step, step < 0 ? Infinity : 0);
  }

  #extend(step) {
    this.go(this.#key, this.#word + step, this.#anchor ?? this.#word);
  }

  #clicked(event) {
    if (!event.target.place || event.button) return;
    const [key, word] = event.target.place;
    event.preventDefault();
    this.focus();
    this.keys.run(() => {
      this.go(key, word, event.shiftKey && key === this.#key ? (this.#anchor ?? this.#word) : null);
      if (event.detail === 2) this.#retype();
    });
  }

  get #scanned() {
    return this.selected
      .map((word) => word.scanned)
      .filter(Boolean)
      .join(" ");
  }

  #reject() {
    return this.#mend(this.#scanned);
  }

  #pick(number) {
    const reading = this.doubt?.readings[number];
    return reading && this.#replace(reading.text);
  }

  /** A reading such as « l' » takes in the next word. If that was in doubt, the cursor stays on it. */
  #replace(text) {
    const [start, end] = this.range;
    const next = this.passage.words[end];
    const isElided = text !== textOf(this.selected) && ELIDED.test(text) && /^\p{L}/u.test(next?.text ?? "");
    if (!isElided) return this.#mend(text);
    return this.#mend(text + next.text, [start, end + 1], Boolean(this.doubt && !next.doubt));
  }

  /** Deciding on a doubt goes on to the next, so that each costs one key. */
  async #mend(text, [start, end] = this.range, goesOn = Boolean(this.doubt)) {
    const [key, old] = [this.#key, textOf(this.passage.words.slice(start, end))];
    await this.host.mend(this.passage, start, end, text);
    if (text !== old) await this.#findAlike(old, text);
    this.go(key, start);
    if (!goesOn || !this.passage) return;
    const next = this.passage.words.findIndex((word, at) => at >= start && word.doubt);
    if (next >= 0) this.go(key, next);
    else if (!this.host.staysInPassage) await this.toDoubt();
  }

  async #findAlike(before, after) {
    const [head, tail] = [before.match(/^[^\p{L}\p{N}]*/u)[0], before.match(/[^\p{L}\p{N}\p{M}]*$/u)[0]];
    const start = after.startsWith(head) ? head.length : 0;
    const end = tail && after.endsWith(tail) ? -tail.length : undefined;
    const [old, text] = [before.slice(start, end), after.slice(start, end)];
    const isWord = core(old) && core(text) && core(old) !== core(text) && !text.split(" ").includes(old);
    const places = isWord ? await this.host.alike(old) : [];
    this.#offer = places.length ? { old, text, number: places.length } : null;
  }

  async #mendAlike() {
    if (!this.#offer) return this.host.say("Mend a word first; its like cases are then offered.");
    const { old, text } = this.#offer;
    const places = (await this.host.alike(old)).slice(0, MOST_LISTED);
    const boxes = places.map((place) => Object.assign(element("input"), { type: "checkbox", checked: !place.read }));
    const rows = places.map(({ left, right, read }, at) =>
      element(
        "label",
        "",
        boxes[at],
        element(
          "span",
          "",
          `…${left}`,
          element("mark", "", old),
          `${right}…`,
          read && element("small", "", " already read"),
        ),
      ),
    );
    dialog(`« ${old} » → « ${text} »`, [element("div", "proof-alike", ...rows)], {
      label: "Mend those ticked",
      send: () =>
        this.keys.run(async () => {
          await this.host.mendAlike(
            old,
            text,
            places.filter((_, at) => boxes[at].checked),
          );
          await this.#findAlike(old, text);
          if (places.length < MOST_LISTED) this.#offer = null;
          this.stay();
          if (!this.doubt && this.passage.words.some((word) => word.doubt)) this.go(this.#key);
        }),
    });
  }

  #retype() {
    if (this.isTyping) return;
    const [key, [start, end], old] = [this.#key, this.range, textOf(this.selected)];
    const name = `${key} word ${old}`;
    const nodes = this.passage.nodes.slice(start, end);
    const value = this.typing.get(name)?.value ?? old;
    const input = Object.assign(element("input", "proof-retype"), {
      value,
      ariaLabel: `Retype ${old}`,
      spellcheck: false,
      autocapitalize: "off",
    });
    const fit = () => (input.size = Math.max(input.value.length + 1, 4));
    let isSent = false;
    const leave = () => {
      isSent = true;
      this.focus();
      input.remove();
      nodes.forEach((node) => (node.hidden = false));
      this.typing.delete(name);
    };
    const send = () => {
      isSent = true;
      this.focus();
      this.keys.run(async () => {
        try {
          if (textOf(this.selected) !== old || this.#key !== key) this.go(key, start, end - 1);
          await this.#replace(input.value.trim());
          leave();
        } catch (error) {
          isSent = false;
          input.focus();
          if (!input.isConnected) error.message += ` You typed « ${input.value} »; retype the word to get that back.`;
          throw error;
        }
      });
    };
    input.oninput = (/** @type {InputEvent} */ { data }) => {
      // The word's punctuation is kept, so typing it again goes over it.
      const [at, rest] = [input.selectionEnd, input.value.slice(input.selectionEnd)];
      const isKept = /^[^\p{L}\p{N}]+$/u.test(rest) && old.endsWith(rest);
      if (isKept && data === rest[0]) input.setRangeText("", at, at + 1);
      fit();
      this.typing.set(name, { value: input.value });
    };
    input.onkeydown = (event) => {
      if (event.isComposing || !["Enter", "Escape"].includes(event.key)) return;
      event.preventDefault();
      (event.key === "Enter" ? send : leave)();
    };
    input.onblur = () => isSent || !document.hasFocus() || (input.value === old ? leave() : send());
    fit();
    nodes[0].before(input);
    nodes.forEach((node) => (node.hidden = true));
    input.focus();
    // Only the word is selected, so that typing over it keeps its punctuation.
    const from = value === old && core(old) ? old.indexOf(core(old)) : 0;
    input.setSelectionRange(from, from + (value === old ? core(old) || old : value).length);
  }

  #drawCard() {
    const [doubt, text, scanned, offer] = [this.doubt, textOf(this.selected), this.#scanned, this.#offer];
    const act = (className, label, key, work) =>
      button(
        className,
        label,
        () => {
          this.focus();
          this.keys.run(work);
        },
        key,
      );
    const form = (words) => element("span", "proof-form", words || "∅");
    const sources = new Set(doubt?.readings.map((reading) => reading.from));
    const readings = (doubt?.readings ?? []).map(({ text: words, from, credited }, at) =>
      act(
        "",
        element("span", "", form(words), (credited || sources.size > 1) && element("small", "", ` ${from}`)),
        `${at + 1}`,
        () => this.#pick(at),
      ),
    );
    const about = doubt && (doubt.why || `${Math.min(Math.round(100 * doubt.chance), 99)}% likely to be wrong`);
    this.card.classList.toggle("proof-in-doubt", Boolean(doubt));
    this.card.replaceChildren(
      ...[
        this.host.printed?.(this.selected),
        element(
          "p",
          "proof-about",
          doubt && element("strong", "", about),
          element("span", "", ...(scanned ? ["scanned as ", element("samp", "", scanned)] : ["not in the scan"])),
          doubt?.agreeing && element("span", "", `the same in ${doubt.agreeing.join(", ")}`),
          scanned !== text && act("", "Back to the scan", "r", () => this.#reject()),
          act("", "Retype", "e", () => this.#retype()),
        ),
        element(
          "p",
          "proof-buttons",
          doubt && act("proof-primary", form(text), "Space", () => this.#mend(text)),
          ...readings,
          !doubt && act("", "Next doubt", "n", () => this.toDoubt()),
        ),
        offer &&
          element(
            "p",
            "proof-offer",
            `« ${offer.old} » stands in ${count(offer.number, "other place")}. `,
            act("", `Mend to « ${offer.text} »`, "l", () => this.#mendAlike()),
          ),
      ].filter(Boolean),
    );
  }
}

/** Punctuation that is set off by a space stays on the line of its word. */
function spacing(words, at) {
  const isTied = /^[;:!?»]$/.test(words[at + 1]?.text) || words[at].text === "«";
  return isTied ? "\u00a0" : words[at].space;
}
