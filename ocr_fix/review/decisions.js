// The reviewer's decisions: those that the run was given, and those made since, which the browser
// keeps. The rules for which of two decisions holds are those of decisions.py.
import { Kept } from "#review/widgets.js";

export const keyOf = ({ kind, before, after, at }) => JSON.stringify([kind, before, after, at?.digest, at?.start]);
const KINDS_OF_EDIT = ["word", "join", "spacing", "furniture", "spelling"];
const ANCHOR = { book: "string", digest: "string", start: "number", left: "string", right: "string" };

/** The first and last slot that a span takes up. Letters have odd ones, so an insertion has one of its own. */
const slotsOf = (start, end) => (start === end ? [2 * start, 2 * start] : [2 * start + 1, 2 * end - 1]);
const spanOf = ({ at, before }) => [at.start, at.start + [...before].length];

export class Decisions {
  #all = new Map();
  /** For each text, the key of the decision that holds each slot. */
  #owners = new Map();
  #given = new Map();
  #done = [];
  #undoing = null;
  #clock = 0;

  /** `moved` are given decisions as they stood in their file, before the run found their new places. */
  constructor(name, given, moved) {
    this.kept = new Kept(`ocr-fix ${name}`);
    given.forEach((one) => this.#set(keyOf(one), one));
    this.#given = new Map(this.#all);
    const asFiled = new Map(moved.map((one) => [keyOf(one), one]));
    for (const { key, decision } of this.#since()) {
      const filed = this.#given.get(key) ?? asFiled.get(key);
      if (filed?.verdict === decision?.verdict) this.kept.delete(key);
      else this.#set(key, decision);
    }
  }

  /** Take in what other tabs have decided. What a newer report has cleared from storage stays here. */
  catchUp() {
    for (const { key, decision, time } of this.#since()) {
      this.#set(key, decision);
      this.#clock = Math.max(this.#clock, time);
    }
  }

  get list() {
    return [...this.#all.values()];
  }

  /** How many differ from those that the run was given. */
  get fresh() {
    const keys = new Set([...this.#all.keys(), ...this.#given.keys()]);
    return [...keys].filter((key) => this.#all.get(key)?.verdict !== this.#given.get(key)?.verdict).length;
  }

  verdictAt(key) {
    return this.#all.get(key)?.verdict;
  }

  /** The decisions on single edits that overlap a span. */
  within(digest, start, end) {
    const [owners, [first, last], found] = [this.#owners.get(digest), slotsOf(start, end), []];
    for (let slot = first; owners && slot <= last; slot++) {
      const owner = this.#all.get(owners.get(slot));
      if (owner && owner !== found.at(-1)) found.push(owner);
    }
    return found;
  }

  /** All that `work` decides is one step for `undo`. */
  together(work) {
    this.#undoing = [];
    work();
    if (this.#undoing.length) this.#done.push(this.#undoing);
    this.#undoing = null;
  }

  /** Without a verdict, the decision is taken back. */
  decide({ kind, before, after, at }, verdict) {
    const decision = { verdict, kind, before, after, at };
    this.#change(keyOf(decision), verdict && decision);
  }

  undo() {
    const changes = this.#done.pop();
    changes?.reverse().forEach(([key, old]) => this.#change(key, old));
    return Boolean(changes);
  }

  /** Add those of a file, or throw an error that says what is wrong with it. */
  load(text, { format, version }) {
    const saved = JSON.parse(text);
    if (saved?.format !== format || !Array.isArray(saved.decisions)) throw new Error("it is not a decisions file");
    if (!(saved.version <= version)) throw new Error("it is from a newer ocr-fix");
    const isSound = (one) =>
      ["accept", "reject"].includes(one?.verdict) &&
      KINDS_OF_EDIT.includes(one.kind) &&
      typeof one.before === "string" &&
      typeof one.after === "string" &&
      Object.keys(one).every((key) => ["verdict", "kind", "before", "after", "at"].includes(key)) &&
      (!one.at || Object.entries(ANCHOR).every(([key, type]) => typeof one.at[key] === type));
    const bad = saved.decisions.findIndex((one) => !isSound(one));
    if (bad >= 0) throw new Error(`its decision ${bad + 1} is malformed`);
    this.together(() => saved.decisions.forEach((one) => this.decide(one, one.verdict)));
    return saved.decisions.length;
  }

  #since() {
    return this.kept
      .keys()
      .map((key) => ({ key, ...this.kept.get(key) }))
      .filter(({ time }) => time)
      .sort((a, b) => a.time - b.time);
  }

  #change(key, decision) {
    this.#clock = Math.max(Date.now(), this.#clock + 1);
    for (const [changed, old] of this.#set(key, decision)) {
      this.#undoing?.push([changed, old]);
      this.kept.set(changed, { decision: this.#all.get(changed), time: this.#clock });
    }
  }

  /** A decision takes the place of any that it overlaps. Returns what each key held before. */
  #set(key, decision) {
    const overlapped = decision?.at ? this.within(decision.at.digest, ...spanOf(decision)) : [];
    const before = [...new Set([...overlapped.map(keyOf), key])].map((one) => [one, this.#all.get(one)]);
    for (const [one, old] of before) {
      this.#hold(old, undefined);
      this.#all.delete(one);
    }
    if (decision) this.#all.set(key, decision);
    this.#hold(decision, key);
    return before;
  }

  #hold(decision, key) {
    if (!decision?.at) return;
    const [{ digest }, [first, last]] = [decision.at, slotsOf(...spanOf(decision))];
    if (!this.#owners.has(digest)) this.#owners.set(digest, new Map());
    for (let slot = first; slot <= last; slot++) this.#owners.get(digest).set(slot, key);
  }
}
