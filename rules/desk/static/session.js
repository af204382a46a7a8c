// What this tab knows of the edition, and the one way in which it asks for a change.
import { Keys } from "#review/keys.js";
import { dialog, element, Kept } from "#review/widgets.js";
import { byId, Failure, get, notice, post, say } from "./api.js";

export const session = Object.seal({
  /** The server's last answer: the edition's state, and a page. */
  view: null,
  /** The faults of `check`, and each clause's functions. */
  checked: null,
  /** What has been typed and is not yet in a file. It outlives the tab and the server. */
  typing: /** @type {Kept} */ (null),
  /** Each is called when `view` changes. */
  watchers: [],
});

const IN_ANY_VIEW = ["u", "U", "?"];
export const keys = new Keys({ isActive: (key) => !byId("view-text").hidden || IN_ANY_VIEW.includes(key), failed });

export function failed(error) {
  if (!(error instanceof Failure)) reportError(error);
  if (error.isDeclined) return;
  if (error.isGone) return notice("gone", `${error.message} What you have typed is kept.`);
  say("Not saved");
  notice("failure", error.message, { Dismiss: () => byId("text").focus() });
}

export function take(view) {
  session.view = view;
  session.typing ??= new Kept(`rulebook-desk ${view.edition}`);
  session.watchers.forEach((watch) => watch(view));
}

export const load = async (place) => take(await get("page", place));

/** Ask for a change. If the server has a question, the editor is asked it. */
export async function send(values) {
  say("Saving…");
  let view;
  try {
    view = await post("change", { clause: session.view.clause ?? "", ...values });
  } catch (error) {
    say(error.question ? "" : "Not saved");
    if (!error.question) throw error;
    keys.dropWaiting();
    await new Promise((yes, no) =>
      dialog("Are you sure?", [element("p", "", error.message)], {
        label: "Yes, do it",
        send: yes,
        dropped: () => no(new Failure({ isDeclined: true })),
      }),
    );
    return send({ ...values, confirmed: true });
  }
  notice("failure");
  notice("gone");
  notice("warning", view.warning, { Dismiss: () => byId("text").focus() });
  take(view);
  say(`${{ undo: "Undone", redo: "Redone" }[values.action] ?? "Saved"}: ${view.did}`);
  return view;
}
