// Load Pyodide and the packages, then answer calls to functions in `rules.site.live`.
async function fetched(name) {
  const response = await fetch(new URL(name, import.meta.url), { cache: "no-cache" });
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

async function load() {
  const settings = await (await fetched("python.json")).json();
  const indexURL = new URL(settings.pyodide, import.meta.url).href;
  const [pyodide, archive] = await Promise.all([
    import(`${indexURL}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL })),
    fetched("python.zip").then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(archive, "zip", { extractDir: "/" });
  pyodide.runPython("import sys; sys.path.insert(0, '/packages')");
  return pyodide.pyimport("rules.site.live").answer;
}

// If its WebAssembly does not arrive, Pyodide only warns, and then waits for ever.
const stalled = new Promise((_, reject) => {
  const warn = console.warn;
  console.warn = (...said) => (/wasm instantiation failed/.test(said[0]) ? reject() : warn(...said));
});
const loaded = Promise.race([load(), stalled]).catch(() => null);

self.onmessage = async ({ data: { id, name, parameters } }) => {
  const answer = await loaded;
  if (!answer) return postMessage({ id, failure: "load" });
  try {
    postMessage({ id, result: JSON.parse(answer(name, JSON.stringify(parameters))) });
  } catch (error) {
    postMessage({ id, failure: String(error.message).trim().split("\n").at(-1) || "no reason is known" });
  }
};
