// What the report, the desk and the site all need to show a page's image.

export function svg(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** `zoomBy` is given each step's factor, and the point between the two fingers. */
export function onPinch(pane, zoomBy) {
  let spread = 0;
  pane.addEventListener("touchstart", () => (spread = 0), { passive: true });
  pane.addEventListener(
    "touchmove",
    ({ touches: [a, b] }) => {
      if (!b) return;
      const now = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      if (spread) zoomBy(now / spread, { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 });
      spread = now;
    },
    { passive: true },
  );
}
