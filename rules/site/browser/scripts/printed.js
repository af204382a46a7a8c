// The whole page, with a clause outlined. Without this script, a clause's link opens the bare image.
import { onPinch, svg } from "#review/imaging.js";
import { element } from "#site/common.js";

if (document.querySelector(".rb-printed")) {
  const STEP = 1.4;
  const MOST_ZOOM = 10;
  const button = (text, ariaLabel, onclick) =>
    element("button", { type: "button", className: "rb-button", ariaLabel, title: ariaLabel, onclick }, text);

  const title = element("p", { role: "status" });
  const turns = [button("←", "Page before", () => turn(-1)), button("→", "Page after", () => turn(1))];
  const zooms = [button("−", "Zoom out", () => zoomBy(1 / STEP)), button("+", "Zoom in", () => zoomBy(STEP))];
  const leaf = element("div", { className: "rb-leaf" });
  const stage = element(
    "div",
    { className: "rb-stage", tabIndex: 0, autofocus: true, role: "group", ariaLabel: "The page" },
    leaf,
  );
  const header = element(
    "header",
    {},
    title,
    ...turns,
    ...zooms,
    button("✕", "Close", () => viewer.close()),
  );
  const viewer = element("dialog", { className: "rb-viewer", ariaLabel: "The printed page" }, header, stage);
  document.body.append(viewer);

  let links, address, width, height; // those of the clause, and of its page that is shown
  let zoom = 1; // at which the whole page fits

  const addresses = () => [...new Set(links.map((link) => link.href))];

  function show(wanted) {
    address = wanted;
    const here = links.filter((link) => link.href === address);
    [width, height] = here[0].dataset.size.split(" ").map(Number);
    const all = addresses();
    const count = all.length > 1 ? ` (${all.indexOf(address) + 1} of ${all.length})` : "";
    title.textContent = here[0].parentElement.dataset.title + count;
    for (const one of turns) one.hidden = all.length < 2;
    const onerror = () => title.append(": the image could not be loaded");
    const outlines = here.flatMap(({ dataset }) =>
      dataset.outline ? svg("polygon", { points: dataset.outline }) : [],
    );
    const alt = outlines.length ? "The whole page, with the passage outlined" : "The whole page";
    leaf.replaceChildren(
      element("img", { src: address, alt, onerror }),
      svg("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true }, ...outlines),
    );
    zoom = 1;
    fit();
  }

  function turn(by) {
    const all = addresses();
    show(all.at((all.indexOf(address) + by) % all.length));
  }

  function fit() {
    const room = stage.getBoundingClientRect();
    const scale = zoom * Math.min(room.width / width, room.height / height);
    Object.assign(leaf.style, { width: `${Math.floor(width * scale)}px`, height: `${Math.floor(height * scale)}px` });
  }

  function middleOf(part) {
    const box = part.getBoundingClientRect();
    return { clientX: box.left + box.width / 2, clientY: box.top + box.height / 2 };
  }

  // The point under the pointer stays put. With no pointer, the first step goes to the clause.
  function zoomBy(factor, pointer) {
    const from = pointer ?? middleOf((zoom === 1 && leaf.querySelector("polygon")) || stage);
    const to = pointer ?? middleOf(stage);
    const before = leaf.getBoundingClientRect();
    zoom = Math.min(Math.max(zoom * factor, 1), MOST_ZOOM);
    fit();
    const after = leaf.getBoundingClientRect();
    const growth = after.width / before.width;
    stage.scrollBy(
      after.left + (from.clientX - before.left) * growth - to.clientX,
      after.top + (from.clientY - before.top) * growth - to.clientY,
    );
  }

  addEventListener("click", (event) => {
    const link = event.target.closest(".rb-printed > a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    links = [...link.parentElement.children];
    viewer.showModal();
    show(link.href);
  });
  addEventListener("resize", () => viewer.open && fit());

  const KEYS = {
    "+": () => zoomBy(STEP),
    "=": () => zoomBy(STEP),
    "-": () => zoomBy(1 / STEP),
    0: () => zoomBy(0),
    "[": () => turn(-1),
    "]": () => turn(1),
  };
  viewer.addEventListener("keydown", (event) => {
    event.stopPropagation(); // or R, E, N and T would switch the text behind
    const isShortcut = (event.ctrlKey && !event.altKey) || event.metaKey; // AltGr is Ctrl with Alt
    if (!KEYS[event.key] || isShortcut) return;
    event.preventDefault();
    KEYS[event.key]();
  });
  stage.addEventListener("dblclick", (event) => zoomBy(zoom > 2 ? 0 : 2.5, event));
  stage.addEventListener("pointermove", (event) => {
    if (event.pointerType === "mouse" && event.buttons === 1) stage.scrollBy(-event.movementX, -event.movementY);
  });
  stage.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return; // which is also how a touchpad's pinch comes
    event.preventDefault();
    zoomBy(Math.exp(-Math.max(-30, Math.min(event.deltaY, 30)) / 100), event);
  });

  onPinch(stage, zoomBy);
}
