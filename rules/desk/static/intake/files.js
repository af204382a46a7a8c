// List what was dropped or picked. Each entry is a file, and its name with the folders that it came in.
const isShown = (name) => !name.split("/").some((step) => step.startsWith("."));

/** @param {HTMLInputElement} input */
export const picked = (input) =>
  [...input.files]
    .map((file) => ({ file, name: file.webkitRelativePath || file.name }))
    .filter(({ name }) => isShown(name));

/** Call it while the event lasts, since the browser then takes the items away. @param {DataTransfer} transfer */
export async function dropped(transfer) {
  const items = [...transfer.items].filter(({ kind }) => kind === "file");
  const found = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry ? under(entry) : [{ file, name: file.name }];
  });
  return (await Promise.all(found)).flat();
}

async function under(entry) {
  if (!isShown(entry.name)) return [];
  if (entry.isFile)
    return [{ file: await new Promise((yes, no) => entry.file(yes, no)), name: entry.fullPath.slice(1) }];
  const [reader, found] = [entry.createReader(), []];
  // A folder is listed in batches, of which the last is empty.
  for (;;) {
    const batch = await new Promise((yes, no) => reader.readEntries(yes, no));
    if (!batch.length) return found.flat();
    found.push(...(await Promise.all(batch.map(under))));
  }
}
