// Send the files, follow their import, and go to the new text.
import { get, post, postBytes } from "../api.js";
import { failed, keys } from "../session.js";
import { showEnd, showProgress } from "./strip.js";

/** Well within the desk's limit for a request. */
const PIECE_BYTES = 2 * 2 ** 20;
const POLL_MILLISECONDS = 400;
const LOST = "The desk was stopped meanwhile. Unless the text is now in the edition, add the files again.";

const isOver = ({ stage }) => ["done", "failed", "cancelled"].includes(stage);
const cancel = (job) => post("intake/cancel", { job: job.id });
const show = (job) => showProgress(job, () => cancel(job).catch(failed));
const warn = (event) => event.preventDefault();

/** Whether the editor has used the desk since the import began, and so should not be moved. */
let isAtWork = true;
for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (isAtWork = true), { capture: true });
const isWaiting = () => Boolean(document.querySelector("#view-other:not([hidden]) .intake-zone"));

export async function carryOut(job, files) {
  isAtWork = false;
  show(job);
  addEventListener("beforeunload", warn);
  try {
    job = await sent(job, files);
  } catch (error) {
    cancel(job).catch(() => {}); // a desk that has stopped clears the files by itself
    job = { ...job, stage: "failed", message: error.isGone ? LOST : error.message };
  }
  removeEventListener("beforeunload", warn);
  await follow(job);
}

async function sent(job, files) {
  for (const [number, { file, name }] of files.entries()) {
    for (let at = 0; at < file.size; at += PIECE_BYTES) {
      const piece = await file
        .slice(at, at + PIECE_BYTES)
        .arrayBuffer()
        .catch(() => Promise.reject(new Error(`${name} could not be read. Has it been moved or changed?`)));
      job = await postBytes("intake/piece", { job: job.id, file: number, at }, new Blob([piece]));
      if (isOver(job)) return job;
      show(job);
    }
  }
  return post("intake/start", { job: job.id });
}

async function follow(job) {
  while (!isOver(job)) {
    show(job);
    await new Promise((done) => setTimeout(done, POLL_MILLISECONDS));
    const { job: now } = await get("intake/state").catch(() => ({ job }));
    job = now?.id === job.id ? now : { ...job, stage: "failed", message: LOST };
  }
  const open = () =>
    keys.run(async () => {
      const { clause } = await get("page", { source: job.source });
      location.hash = location.hash === `#text/${clause}` ? "#text" : `#text/${clause}`;
    });
  const goes = job.stage === "done" && (!isAtWork || isWaiting()) && !document.querySelector("dialog[open]");
  showEnd(job, job.stage === "done" && !goes && open);
  if (goes) open();
}

// An import goes on when its tab is closed or reloaded.
keys.run(async () => {
  const { job } = await get("intake/state");
  if (job && !isOver(job)) follow(job);
});
