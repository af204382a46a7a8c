// Take in files that are dropped on the desk, or picked in its view #files.
import { button, element } from "#review/widgets.js";
import { get } from "../api.js";
import { VIEWS } from "../overview.js";
import { session } from "../session.js";
import { dropped, picked } from "./files.js";
import { offer } from "./form.js";

function picker(label, className, options) {
  const input = Object.assign(element("input"), { type: "file", hidden: true, ...options });
  input.onchange = () => {
    offer(picked(input));
    input.value = "";
  };
  return [input, button(className, label, () => input.click())];
}

async function view(heading) {
  const purpose = session.view.sources.length
    ? "They can be a new source, another printing of a source, or the page images of a source that has none."
    : "Its text is read, corrected and cut into clauses, for you to proofread.";
  const { limits } = await get("intake/state");
  return [
    element("h2", "", heading),
    element(
      "div",
      "intake-zone",
      element("p", "intake-lead", "Drop a book’s files or their folder anywhere on the desk."),
      element("p", "", purpose),
      element(
        "p",
        "proof-buttons",
        ...picker("Choose files", "proof-primary", { id: "intake-files", multiple: true }),
        ...picker("Choose a folder", "", { id: "intake-folder", webkitdirectory: true }),
      ),
    ),
    element(
      "p",
      "intake-small",
      "The desk reads PDF, page images, ALTO, hOCR, PAGE XML, TEI, EPUB, Word and plain text, or a ZIP of pages. ",
      "Files that are added together make one book, in the order of their names, so add images and their OCR at once. ",
      `It takes ${limits}. Your own files stay as they are.`,
    ),
  ];
}

VIEWS.files = () => view("Add files");
VIEWS.text = () => view("There is no text yet");

const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
const showTarget = (isShown) => document.body.classList.toggle("intake-dragging", isShown);

addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault(); // or the browser would leave the desk, to show the file
  const isFree = !document.querySelector("dialog[open]");
  event.dataTransfer.dropEffect = isFree ? "copy" : "none";
  showTarget(isFree);
});
addEventListener("dragleave", (event) => event.relatedTarget || showTarget(false));
addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  showTarget(false);
  offer(dropped(event.dataTransfer));
});
