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
