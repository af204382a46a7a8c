// Zoom the page, and drag it about. The zoom stays as pages turn.
import { onPinch } from "#review/imaging.js";
import { byId } from "../api.js";
import { centre } from "../scan.js";

export const STEP = 1.25;
const [LEAST, MOST] = [0.25, 8];
const LEAST_DRAG = 4;
const pane = byId("scan");
let zoom = 1; // at which the page's width fits

function middleOf(node) {
  const { left, top, width, height } = node.getBoundingClientRect();
  return { clientX: left + width / 2, clientY: top + height / 2 };
}

/** The spot under the pointer stays put. With no pointer, the word in hand stays in sight. */
export function zoomTo(wanted, pointer = null) {
  const sheet = pane.querySelector("svg.leaf");
  if (!sheet) return;
  const { clientX, clientY } = pointer ?? middleOf(pane);
  const before = sheet.getBoundingClientRect();
  zoom = Math.min(Math.max(wanted, LEAST), MOST);
  pane.style.setProperty("--zoom", `${zoom}`);
  const after = sheet.getBoundingClientRect();
  const growth = after.width / before.width;
  pane.scrollBy(
    after.left + (clientX - before.left) * growth - clientX,
    after.top + (clientY - before.top) * growth - clientY,
  );
  if (!pointer) centre(pane.querySelector(".word-box"));
}

export const zoomBy = (factor, pointer = null) => zoomTo(zoom * factor, pointer);
export const toggleZoom = () => zoomTo(zoom === 1 ? 2 : 1);

pane.addEventListener("wheel", (event) => {
  if (!event.ctrlKey || !pane.querySelector("svg.leaf")) return; // a touchpad's pinch also comes with Ctrl
  event.preventDefault();
  zoomBy(Math.exp(-Math.max(-25, Math.min(event.deltaY, 25)) / 100), event);
});

onPinch(pane, zoomBy);

/** Where the mouse took hold of the page, and how that was scrolled. A finger scrolls it unaided. */
let held = null;
pane.addEventListener("pointerdown", ({ target, pointerType, button, clientX, clientY }) => {
  const isHold = pointerType === "mouse" && !button && target.closest("#scan:not(.drawing) svg.leaf");
  held = isHold && { clientX, clientY, left: pane.scrollLeft, top: pane.scrollTop };
});
pane.addEventListener("pointermove", ({ pointerId, buttons, clientX, clientY }) => {
  if (!held || buttons !== 1) return;
  const [across, down] = [clientX - held.clientX, clientY - held.clientY];
  // Once the pane has the pointer, the click that ends the drag does not reach the image.
  if (Math.hypot(across, down) > LEAST_DRAG) pane.setPointerCapture(pointerId);
  if (pane.hasPointerCapture(pointerId)) pane.scrollTo(held.left - across, held.top - down);
});
pane.addEventListener("lostpointercapture", () => held && byId("text").focus({ preventScroll: true }));
