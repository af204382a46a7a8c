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

  // The size of the table comes first: another size's field of the same name must be left alone.
  function set(chosen) {
    fill([form.elements.players], chosen);
    fit();
    fill(fields(), chosen);
  }

  function fill(some, chosen) {
    for (const field of some.filter(({ name, disabled }) => name in chosen && !disabled)) {
      const value = String(chosen[field.name] ?? "");
      if (field.type === "radio") field.checked ||= field.value === value;
      else if (!field.options || [...field.options].some((one) => one.value === value)) field.value = value;
    }
  }

  // The readings and agreements of a game that are not the form's, in the form's own words.
  function differences(chosen) {
    const folded = fields().filter(({ name, disabled }) => name.includes(".") && name in chosen && !disabled);
    return folded.flatMap((field) => {
      const [theirs, words] = [String(chosen[field.name] ?? "none"), field.closest("label").querySelector("span")];
      if (field.type === "radio") return field.value === theirs && !field.checked ? words.textContent : [];
      return theirs === (field.value || field.placeholder || "none") ? [] : `${words.textContent} (${theirs})`;
    });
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
  // A browser cannot point at a bad value that is folded away.
  form.addEventListener("invalid", ({ target }) => target.closest("details")?.setAttribute("open", ""), true);
  fit();
  return Object.seal({ values, set, differences, forGame });
}
