// Correct another printing where its scan was misread, so that a false variant goes.
import { button, element } from "#review/widgets.js";
import { ask } from "../fields.js";
import { send, session } from "../session.js";

export function mendVariant({ siglum, text, place: { start, words, asOurs } }) {
  const fields = { [`What ${siglum} really prints here`]: { value: words, long: true } };
  ask(`${session.view.clause} variant ${siglum} ${start}`, `Correct the printing ${siglum}`, fields, (value) =>
    send({ action: "mend-printing", siglum, start, was: words, value }),
  );
  const field = document.querySelector("dialog textarea");
  field.spellcheck = false;
  field.form.firstElementChild.after(
    element(
      "p",
      "variant-in-hand",
      text,
      element("small", "", "Change it only if the scan has misread that printing."),
    ),
  );
  if (asOurs === null) return;
  const agree = () => {
    field.value = asOurs;
    field.form.requestSubmit();
  };
  field.form.querySelector(".proof-primary").after(button("", "It reads as ours", agree));
}
