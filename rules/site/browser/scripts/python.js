// Call the `rules` package, which runs under Pyodide in a worker that starts on first use.
export function interpreter() {
  const waiting = new Map();
  let worker = null;
  let ready = false;
  let calls = 0;

  function stop(reason = "Stopped.") {
    worker?.terminate();
    worker = null;
    ready = false;
    for (const { reject } of waiting.values()) reject(new Error(reason));
    waiting.clear();
  }

  function failToLoad() {
    const advice =
      location.protocol === "file:"
        ? "It needs a web server: try “rulebook serve”."
        : "Check your connection, and try again.";
    stop(`Python could not be loaded. ${advice}`);
  }

  function start() {
    worker = new Worker(import.meta.resolve("#static/rulebook/worker.js"), { type: "module" });
    worker.onerror = failToLoad;
    worker.onmessage = ({ data: { id, result, failure } }) => {
      if (failure === "load") return failToLoad();
      if (failure) return stop(`Python stopped: ${failure}`);
      ready = true;
      waiting.get(id)?.resolve(result);
      waiting.delete(id);
    };
  }

  function call(name, parameters) {
    return new Promise((resolve, reject) => {
      waiting.set(++calls, { resolve, reject });
      try {
        if (!worker) start();
        worker.postMessage({ id: calls, name, parameters });
      } catch {
        failToLoad();
      }
    });
  }

  return Object.seal({ call, stop, isReady: () => ready });
}
