// What the browser keeps of one table: {format, game, read, over, settings, taught}.
export function keeperOf(key) {
  const FORMAT = 1;
  let known = null; // the game, as this page last read or wrote it

  function read() {
    try {
      const kept = JSON.parse(localStorage.getItem(key));
      return typeof kept?.format === "number" ? kept : {};
    } catch {
      return {};
    }
  }

  return Object.seal({
    read,
    isNewer: () => read().format > FORMAT,
    hasMovedOn: () => (read().game ?? null) !== known,
    catchUp: () => (known = read().game ?? null),

    // False if the browser will not keep it. What a later release wrote is left alone.
    write(changes) {
      try {
        if (this.isNewer()) return false;
        localStorage.setItem(key, JSON.stringify({ ...read(), ...changes, format: FORMAT }));
        known = changes.game ?? known;
        return true;
      } catch {
        return false;
      }
    },
  });
}

// A table's form. A field's name is "players", or "readings.NAME", or "agreements.NAME".
export function tableSettings(form) {
  const fields = () => [...form.querySelectorAll("[name]")];
  const values = () => Object.fromEntries(new FormData(form));

  // Each size of table has its own agreements.
  function fit() {
    for (const label of form.querySelectorAll("[data-players]")) {
      const isOffered = label.dataset.players.split(" ").includes(form.elements.players.value);
      label.hidden = label.querySelector("[name]").disabled = !isOffered;
    }
  }

  function set(chosen) {
    for (const field of fields().filter(({ name }) => name in chosen)) {
      const value = String(chosen[field.name] ?? "");
      if (field.type === "radio") field.checked ||= field.value === value;
      else if (!field.options || [...field.options].some((one) => one.value === value)) field.value = value;
    }
    fit();
  }

  function forGame() {
    const chosen = { readings: {}, agreements: {} };
    for (const [name, value] of Object.entries(values())) {
      const [key, group] = name.split(".").reverse();
      const isWord = group === "readings" || fields().some((one) => one.name === name && "words" in one.dataset);
      if (value && name !== "pace") (chosen[group] ?? chosen)[key] = isWord ? value : Number(value);
    }
    return chosen;
  }

  form.addEventListener("change", fit);
  fit();
  return Object.seal({ values, set, forGame });
}
