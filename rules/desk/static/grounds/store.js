// The edition's records as this tab last heard of them, and the verdict on each example.
import { get } from "../api.js";
import { check, checkWatchers } from "../panel.js";
import { failed, session } from "../session.js";

export const store = Object.seal({
  listing: { revision: "", sections: [], records: [] },
  /** Each is called when the records or the verdicts change. */
  watchers: [],
});
/** `verdicts` are by an example's form, so that none is shown for an example that has changed since. */
const run = Object.seal({ verdicts: new Map(), isRunning: false });
const keyOf = (record) => JSON.stringify(record.form);
const tell = () => store.watchers.forEach((watch) => watch());
let loading = Promise.resolve(store.listing);

/** One request at a time, so that an older answer cannot follow a newer. */
export function reload() {
  const load = async () => {
    if (store.listing.revision === session.view.revision) return store.listing;
    const listing = await get("grounds");
    const examples = listing.records.filter(({ kind }) => kind === "example");
    for (const some of Map.groupBy(examples, ({ form }) => form.clause).values()) {
      some.forEach((record, ordinal) => Object.assign(record, { ordinal }));
    }
    const isSame = JSON.stringify({ ...listing, revision: "" }) === JSON.stringify({ ...store.listing, revision: "" });
    store.listing = listing;
    if (!isSame) tell();
    return listing;
  };
  loading = loading.then(load, load);
  return loading;
}

/** Undefined until the example has been run, and null if the edition's code would not load. */
export function verdictOn(record) {
  if (!run.verdicts.has(keyOf(record))) runExamples();
  return run.verdicts.get(keyOf(record));
}

async function runExamples() {
  if (run.isRunning) return;
  run.isRunning = true;
  try {
    const examples = async () => (await reload()).records.filter(({ kind }) => kind === "example");
    let before, after, checked;
    do {
      before = await examples();
      checked = await check();
      after = await examples();
    } while (`${before.map(keyOf)}` !== `${after.map(keyOf)}`);
    const byClause = Map.groupBy(checked.verdicts, ({ clause }) => clause);
    run.verdicts = new Map(after.map((one) => [keyOf(one), byClause.get(one.form.clause)?.[one.ordinal] ?? null]));
  } catch (error) {
    return failed(error);
  } finally {
    run.isRunning = false;
  }
  tell();
}

session.watchers.push(() => reload().catch(failed));
// The desk checks the edition again when its code or its text changes, and a verdict may then differ.
checkWatchers.push(() => document.querySelector(".verdict") && runExamples());
