// Draw a box on the page, by dragging or with the arrows.
import { svg } from "#review/imaging.js";
import { byId, say } from "../api.js";
import { aroundEachPage, centre, spotOn } from "../scan.js";
import { proof, selectedBoxes } from "../text.js";

const HINT = "Drag a box, or use the arrows, Shift and Enter.";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** An arrow moves a side by this share of the page. */
const STEP = 0.01;
const pane = byId("scan");

/** For the keyboard to start from: round the words in hand, or else nearly the whole page. */
function firstBox() {
  const [[number, x, y, toX, toY] = []] = aroundEachPage(selectedBoxes());
  const sheet = /** @type {any} */ (pane.querySelector(number ? `[data-number="${number}"]` : "svg.leaf"));
  if (number) return { sheet, x, y, toX, toY };
  const { width, height } = sheet.viewBox.baseVal;
  return { sheet, x: width * STEP, y: height * STEP, toX: width * (1 - STEP), toY: height * (1 - STEP) };
}

/** `drawn` is given the page's number and the box's four sides. Escape, or a click elsewhere, gives up. */
export function drawBox(drawn) {
  if (!pane.querySelector("svg.leaf")) return say("This page has no image.");
  const box = firstBox();
  const frame = svg("rect", { class: "drawn-box" });
  const listening = new AbortController();
  const on = (type, listener) => pane.addEventListener(type, listener, { signal: listening.signal });
  const sides = () => {
    const { width, height } = box.sheet.viewBox.baseVal;
    const within = (most, ...ends) =>
      ends.map((end) => Math.round(Math.min(Math.max(end, 0), most))).sort((a, b) => a - b);
    const [[left, right], [top, bottom]] = [within(width, box.x, box.toX), within(height, box.y, box.toY)];
    return { left, top, right, bottom };
  };
  const show = (changes = {}) => {
    Object.assign(box, changes).sheet.append(frame);
    const { left, top, right, bottom } = sides();
    for (const [name, value] of Object.entries({ x: left, y: top, width: right - left, height: bottom - top })) {
      frame.setAttribute(name, `${value}`);
    }
  };
  const stop = () => {
    listening.abort();
    frame.remove();
    pane.classList.remove("drawing");
    say("");
  };
  const finish = () => {
    stop();
    proof.focus();
    drawn({ number: Number(box.sheet.dataset.number), ...sides() });
  };

  on("blur", stop);
  on("pointerdown", (event) => {
    const sheet = event.target.closest("svg.leaf");
    if (!sheet || event.button) return;
    const { x, y } = spotOn(sheet, event);
    show({ sheet, x, y, toX: x, toY: y });
    pane.setPointerCapture(event.pointerId);
  });
  on("pointermove", (event) => {
    if (!pane.hasPointerCapture(event.pointerId)) return;
    const { x, y } = spotOn(box.sheet, event);
    show({ toX: x, toY: y });
  });
  on("pointerup", (event) => {
    const { width, height } = frame.getBoundingClientRect();
    if (pane.hasPointerCapture(event.pointerId) && Math.min(width, height) > 5) finish();
  });
  on("keydown", (event) => {
    const { key } = event;
    if ("+=-0z".includes(key) || key === "Tab" || event.ctrlKey || event.metaKey) return;
    event.preventDefault(); // no other key may act on the text meanwhile
    if (key === "Enter") finish();
    if (key === "Escape" || key === "b") proof.focus();
    if (!ARROWS[key]) return;
    const { width, height } = box.sheet.viewBox.baseVal;
    const [across, down] = [ARROWS[key][0] * width * STEP, ARROWS[key][1] * height * STEP];
    show({
      toX: box.toX + across,
      toY: box.toY + down,
      ...(!event.shiftKey && { x: box.x + across, y: box.y + down }),
    });
    centre(frame);
  });
  pane.classList.add("drawing");
  pane.focus();
  show();
  say(HINT);
}
