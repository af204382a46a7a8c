// Open the form of a record, keep what is typed in it, and save it.
import { button, dialog, element } from "#review/widgets.js";
import { get, say } from "../api.js";
import { check } from "../panel.js";
import { keys, send, session } from "../session.js";
import { hint } from "./controls.js";
import { example } from "./example.js";
import { reading } from "./reading.js";
import { reload } from "./store.js";
import { conjecture, witness } from "./supplements.js";

export const KINDS = { witness, conjecture, reading, example };
export const aOrAn = (kind) => `${kind === "example" ? "an" : "a"} ${kind}`;

const summary = (form) => form.fact || form.reason || form.question || form.words || form.prints || "a form";

/** Edit a record, or else add one: that has no `form`, but may have values to `start` with. */
export async function openForm({ kind, section, clause = "", id = "", ordinal = "", form: was = null, start = {} }) {
  if (kind === "example" && !session.checked) say("Finding the rule functions…");
  const [choices, listing] = await Promise.all([
    get("grounds/choices"),
    reload(),
    kind === "example" && !session.checked && check(),
  ]);
  const place = clause || listing.sections.find((one) => one.id === section).first || `grounds:${section}`;
  const name = `${place} ${kind} ${was ? id || ordinal : "new"}`;
  const inHand = session.view.page?.clauses.find((one) => one.id === clause);
  const context = { ...listing, choices, section, clause: inHand, isNew: !was };
  const afresh = () => ({ form: structuredClone(was ?? { ...choices.blanks[kind], ...start }), was });
  say("");
  show({ kind, name, context, afresh }, session.typing.get(name));
}

function show(opened, kept, complaint = "") {
  const { kind, name, context, afresh } = opened;
  const draft = kept ?? afresh();
  const fields = element("div", "fields");
  const keep = () => session.typing.set(name, Object.assign(draft, { value: summary(draft.form) }));
  const draw = () => fields.replaceChildren(...KINDS[kind].fields(draft.form, context).filter(Boolean));
  draw();
  const discard = button("", "Discard it", () => {
    box.remove();
    session.typing.delete(name);
    show(opened);
  });
  const warning = complaint
    ? element("p", "notice", complaint)
    : kept &&
      element("p", "notice", element("span", "", "This is what you typed before. It is not saved yet."), discard);
  const quoted =
    context.clause && Object.assign(element("blockquote", "", context.clause.text), { lang: session.view.language });
  const form = dialog(
    context.isNew ? `Add ${aOrAn(kind)}` : `Edit the ${kind}`,
    [hint(KINDS[kind].about), quoted, warning, fields].filter(Boolean),
    { label: "Save", send: () => keys.run(save), dropped: () => session.typing.delete(name) },
  );
  const box = /** @type {HTMLDialogElement} */ (form.parentElement);
  box.classList.add("grounds-form");
  // Escape is easily pressed by mistake, so only Cancel throws the typing away.
  box.oncancel = () => {
    box.close();
    box.remove();
    if (session.typing.get(name)) say("Not saved. What you typed is kept in its form.");
  };
  form.oninput = keep;
  form.addEventListener("redraw", (event) => {
    const { target, detail } = /** @type {any} */ (event);
    const controls = () => /** @type {HTMLInputElement[]} */ ([...fields.querySelectorAll("[name], button")]);
    const at = controls().indexOf(target);
    draw();
    keep();
    const [, isLast, wanted] = detail.match(/^(last )?(.*)/);
    const named = controls().filter((control) => wanted && control.name === wanted);
    (named.at(isLast ? -1 : 0) ?? controls()[at] ?? controls().at(-1)).focus();
  });

  async function save() {
    // Even a form that is saved untouched is sent as it came, so that no byte changes.
    const sent = draft.was && !draft.value ? { form: draft.was } : KINDS[kind].sent(draft.form);
    try {
      await send({ action: "save-record", kind, section: context.section, was: draft.was ?? {}, ...sent });
    } catch (error) {
      keys.dropWaiting();
      if (error.conflict) draft.was = error.theirs;
      keep();
      const advice = draft.was ? " Save again to replace it with yours." : " Save again to add yours as a new one.";
      return show(opened, draft, error.message + (error.conflict ? advice : ""));
    }
    session.typing.delete(name);
    await reload();
  }
}
