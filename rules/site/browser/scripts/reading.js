// What reading gains from a script: copying a citation, following an old link, and notes on touch.
import { copy, element } from "#site/common.js";

const tip = element("p", { className: "rb-tip", role: "status", hidden: true });
(document.querySelector("main") ?? document.body).append(tip);

function showTip(target, ...content) {
  tip.replaceChildren(...content);
  tip.hidden = false;
  tip.style.left = "0";
  const box = target.getBoundingClientRect();
  const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
  const origin = tip.getBoundingClientRect();
  tip.style.left = `${Math.max(8, Math.min(box.left, room)) - origin.left}px`;
  tip.style.top = `${tip.offsetTop + box.bottom + 6 - origin.top}px`;
}

// The corrected words as they were printed, if their source has images.
function printed(fixes) {
  const crops = fixes.flatMap((fix) => JSON.parse(fix.dataset.printed ?? "[]"));
  const crop = ([src, style]) =>
    element("span", { className: "rb-crop", style }, element("img", { src, alt: "As printed" }));
  return crops.length ? [...crops.map(crop), element("br")] : [];
}

function followOldLink() {
  const clause = document.getElementById(location.hash.slice(1))?.dataset.movedTo;
  const page = document.querySelector("a.rb-forward")?.href;
  if (clause || page) location.replace(clause || page.split("#")[0] + location.hash);
}
followOldLink();
addEventListener("hashchange", followOldLink);

// The build knows a clause's address only if the edition gives its own.
for (const record of document.querySelectorAll(".rb-row .Z3988:not([title*='&rft_id='])")) {
  record.title += `&rft_id=${encodeURIComponent(new URL(`#${record.closest(".rb-row").id}`, location.href).href)}`;
}

for (const button of document.querySelectorAll(".rb-copy")) button.hidden = false;
addEventListener("keydown", (event) => {
  if (event.key === "Escape") tip.hidden = true;
});
addEventListener("click", async (event) => {
  tip.hidden = true;
  const [button, term, fix] = [".rb-copy", "a.rb-term", ".rb-fix"].map((kind) => event.target.closest(kind));
  const isPlainPress = event.detail > 0 && !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (button) {
    const page = document.querySelector("link[rel=canonical]")?.href ?? location.href;
    const address = new URL(`#${button.closest(".rb-row").id}`, page);
    if (await copy(`${button.dataset.reference} ${address}`)) showTip(button, "Citation copied.");
  } else if (term?.querySelector(".rb-fix") && isPlainPress) {
    // A finger cannot hover, so the correction comes first and the link goes with it.
    event.preventDefault();
    const fixes = [...term.querySelectorAll(".rb-fix")];
    const notes = fixes.map((one) => one.title).join(" ");
    showTip(term, ...printed(fixes), notes, element("a", { href: term.href }, `In the glossary: ${term.title}`));
  } else if (fix && !term) {
    showTip(fix, ...printed([fix]), fix.title);
  }
});
