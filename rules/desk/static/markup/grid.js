// A table's cells, in a grid to type in.
import { button, dialog, element } from "#review/widgets.js";
import { get } from "../api.js";
import { over } from "../fields.js";
import { keys, session } from "../session.js";
import { change, proof } from "../text.js";

const HINT = "Tab and ↑ ↓ move. A bar | cuts the cell at the caret, and Shift+Enter cuts the row. Enter saves.";

class Grid {
  node = element("table", "grid");
  #row = 0;
  #column = 0;

  /** `changed` is called after any change to `rows`. */
  constructor(rows, changed) {
    this.rows = rows;
    this.changed = changed;
  }

  /** Draw it afresh, with every row as wide as the widest, and the caret in one cell. */
  draw(row = this.#row, column = this.#column) {
    if (!this.rows.length) this.rows.push([]);
    const width = Math.max(1, ...this.rows.map((cells) => cells.length));
    for (const cells of this.rows) while (cells.length < width) cells.push("");
    this.node.replaceChildren(
      ...this.rows.map((cells, y) => element("tr", "", ...cells.map((_, x) => element("td", "", this.#input(y, x))))),
    );
    this.#go(row, Math.min(column, width - 1));
  }

  buttons() {
    const edit = (label, work, down = 0, right = 0) =>
      button("", label, () => {
        work(this.#row + down, this.#column + right);
        this.#edit(this.#row + down, this.#column + right);
      });
    const columns = (at, gone, ...added) => this.rows.forEach((cells) => cells.splice(at, gone, ...added));
    const [addRow, addColumn] = [(y) => this.rows.splice(y, 0, []), (_, x) => columns(x, 0, "")];
    return [
      edit("Add a row above", addRow),
      edit("Add a row below", addRow, 1),
      edit("Remove the row", (y) => this.rows.splice(y, 1)),
      edit("Add a column before", addColumn),
      edit("Add a column after", addColumn, 0, 1),
      edit("Remove the column", (_, x) => columns(x, 1)),
    ];
  }

  #edit(row, column) {
    this.draw(row, column);
    this.changed();
  }

  #go(row, column) {
    const { cells } = this.node.rows[Math.max(0, Math.min(row, this.rows.length - 1))];
    const input = cells[column].querySelector("input");
    input.focus();
    input.setSelectionRange(0, 0);
  }

  #input(y, x) {
    const input = Object.assign(element("input"), {
      value: this.rows[y][x],
      ariaLabel: `Row ${y + 1}, column ${x + 1}`,
      spellcheck: false,
    });
    input.onfocus = () => {
      [this.#row, this.#column] = [y, x];
      this.node.querySelector(".in-hand")?.classList.remove("in-hand");
      input.classList.add("in-hand");
    };
    input.oninput = () => this.#typed(y, x, input.value);
    input.onkeydown = (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (event.isComposing || !(step || (event.key === "Enter" && event.shiftKey))) return;
      event.preventDefault();
      if (step) this.#go(y + step, x);
      else this.#cutRow(y, x, input.selectionStart);
    };
    return input;
  }

  /** A bar pushes what follows it into the next cell, and uses up an empty one at the row's end. */
  #typed(y, x, value) {
    const [cells, parts] = [this.rows[y], value.split("|")];
    cells.splice(x, 1, ...(parts.length > 1 ? parts.map((part) => part.trim()) : parts));
    if (parts.length === 1) return this.changed();
    for (let added = parts.length - 1; added && cells.length > x + parts.length && !cells.at(-1); added--) cells.pop();
    this.#edit(y, x + parts.length - 1);
  }

  #cutRow(y, x, caret) {
    const cells = this.rows[y];
    const [before, after] = [cells[x].slice(0, caret).trim(), cells[x].slice(caret).trim()];
    this.rows.splice(y, 1, [...cells.slice(0, x), before], [after, ...cells.slice(x + 1)]);
    this.#edit(y + 1, 0);
  }
}

/** If `save` fails, the grid comes back with what was typed. */
function open(id, rows, save, complaint = "") {
  const name = `${id} table`;
  const keep = () => session.typing.set(name, { rows, value: rows.map((cells) => cells.join(" | ")).join(" / ") });
  const grid = new Grid(rows, keep);
  const content = [
    complaint && element("p", "notice", complaint),
    element("div", "grid-frame", grid.node),
    element("p", "grid-buttons", ...grid.buttons()),
    element("p", "grid-hint", HINT),
  ];
  const send = async () => {
    keep();
    try {
      await save(rows);
      session.typing.delete(name);
    } catch (error) {
      keys.dropWaiting();
      const theirs =
        typeof error.theirs === "string" ? ` It now reads « ${error.theirs} ». Save again to replace that.` : "";
      open(id, rows, save, error.message + theirs);
    }
  };
  dialog("The table’s cells", content.filter(Boolean), {
    label: "Save the table",
    send: () => keys.run(send),
    dropped: () => session.typing.delete(name),
  });
  grid.draw();
}

export async function editTable() {
  const { id } = proof.passage;
  const { rows, was } = await get("cells", { clause: id });
  const save = over(was, (seen, cells) => change({ action: "table", clause: id, was: seen, rows: cells }));
  open(id, session.typing.get(`${id} table`)?.rows ?? rows, save);
}
