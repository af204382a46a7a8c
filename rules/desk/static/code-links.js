// Links that open a line of Python in the editor's own editor.
import { element } from "#review/widgets.js";
import { labelled } from "./fields.js";

const byPath = (scheme) => (file, line) =>
  `${scheme}://file/${file.split(/[\\/]/).filter(Boolean).map(encodeURIComponent).join("/").replace("%3A", ":")}:${line}`;
const EDITORS = {
  "VS Code": byPath("vscode"),
  VSCodium: byPath("vscodium"),
  Cursor: byPath("cursor"),
  Zed: byPath("zed"),
  PyCharm: (file, line) => `pycharm://open?file=${encodeURIComponent(file)}&line=${line}`,
};
const KEPT = "rulebook-desk editor";

const menu = element("select", "", ...Object.keys(EDITORS).map((name) => new Option(name)));
if (localStorage[KEPT] in EDITORS) menu.value = localStorage[KEPT];
menu.onchange = () => localStorage.setItem(KEPT, menu.value);
export const editorChoice = labelled("Open code in", menu);

export function linkToLine({ place, file, line }) {
  const link = element("a", "", place);
  const aim = () => Object.assign(link, { href: EDITORS[menu.value](file, line) });
  link.addEventListener("click", aim); // the menu may have changed
  return aim();
}
