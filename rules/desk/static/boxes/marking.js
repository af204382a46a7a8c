// Say what a drawn box holds: a missed line, a figure or a table.
import { menu } from "#review/widgets.js";
import { Failure, post } from "../api.js";
import { ask } from "../fields.js";
import { cutOut } from "../scan.js";
import { keys, session } from "../session.js";
import { change, proof } from "../text.js";

const UNCHOSEN = "Choose, since the text has words here already";
const openDialog = () => document.querySelector("dialog:last-of-type");

/** Put the box's part of the image under the title of the dialog that is open. */
function showBox({ number, left, top, right, bottom }) {
  const cut = cutOut(session.view.page, [number, left, top, right, bottom], "What is in the box");
  openDialog().querySelector("h2").after(cut);
}

const choice = (places) => ({ options: places.map(({ label }) => label), value: places[0].label });
const chosen = (places, label) => (places.find((place) => place.label === label) ?? places[0]).asked;

async function readLine(box) {
  const { words } = await post("box-places", box);
  const { clause, word, end } = words[0].asked;
  const offered = end > word ? [{ label: UNCHOSEN }, ...words] : words;
  const fields = { "The words in the box": { long: true }, "They go": choice(offered) };
  ask(`${clause} missed words at ${word}`, "Read a missed line", fields, async (value, label) => {
    if (label === UNCHOSEN) throw new Failure({ error: "The text has words here already. Choose where yours go." });
    const place = chosen(words, label);
    await change({ action: "missed-words", ...place, value });
    proof.go(place.clause, place.word);
  });
  showBox(box);
  // The editor may type, or give up, while the reader is at work.
  const field = Object.assign(openDialog().querySelector("textarea"), { placeholder: "Reading…", spellcheck: false });
  post("box-reading", box).then(
    ({ text }) => {
      field.value ||= text;
      field.placeholder = "The reader could not read this box. Type its words.";
    },
    (error) => (field.placeholder = `${error.message} Type the words.`),
  );
}

async function markFigure(box) {
  const { figure } = await post("box-places", box);
  ask(`${figure[0].asked.clause} figure`, "Mark a figure", { "It is shown": choice(figure) }, (label) =>
    change({ action: "box-figure", ...box, ...chosen(figure, label) }),
  );
  showBox(box);
}

const KINDS = {
  "Read a missed line": readLine,
  "Mark a figure": markFigure,
  "Mark a table": (box) => change({ action: "box-table", ...box }),
};

export function askWhatItIs(sides) {
  const box = { source: session.view.page.source, ...sides };
  menu("What is in the box?", Object.keys(KINDS), (kind) => keys.run(() => KINDS[kind](box)));
  showBox(box);
}
