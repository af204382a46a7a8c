// What reading gains from a script: copying a citation, notes on touch, and remembered layers.
window.rulebook = {
  element(name, properties = {}, ...children) {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  },

  // Browsers keep the clipboard from pages that are not secure, so the text is then shown instead.
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch {
      prompt("Copy this:", text);
      return false;
    }
  },
};

(() => {
  const { element, copy } = rulebook;
  const tip = element("p", { className: "rb-tip", role: "status", hidden: true });
  (document.querySelector("main") ?? document.body).append(tip);

  function showTip(target, text) {
    Object.assign(tip, { textContent: text, hidden: false });
    tip.style.left = "0";
    const box = target.getBoundingClientRect();
    const room = document.documentElement.clientWidth - tip.offsetWidth - 8;
    const origin = tip.getBoundingClientRect();
    tip.style.left = `${Math.max(8, Math.min(box.left, room)) - origin.left}px`;
    tip.style.top = `${tip.offsetTop + box.bottom + 6 - origin.top}px`;
  }

  for (const button of document.querySelectorAll(".rb-copy")) button.hidden = false;
  addEventListener("keydown", (event) => event.key === "Escape" && (tip.hidden = true));
  addEventListener("click", async ({ target }) => {
    tip.hidden = true;
    const [button, fix] = [target.closest(".rb-copy"), target.closest(".rb-fix")];
    if (button) {
      const page = document.querySelector("link[rel=canonical]")?.href ?? location.href;
      const address = new URL(`#${button.closest(".rb-row").id}`, page);
      if (await copy(`${button.dataset.reference} ${address}`)) showTip(button, "Citation copied.");
    } else if (fix && !fix.closest("a")) {
      showTip(fix, fix.title);
    }
  });

  try {
    for (const input of document.querySelectorAll(".rb-controls input")) {
      const isRadio = input.type === "radio";
      const kept = localStorage.getItem(input.name);
      if (kept !== null) input.checked = kept === (isRadio ? input.value : "true");
      input.addEventListener("change", () => localStorage.setItem(input.name, isRadio ? input.value : input.checked));
    }
  } catch {
    // Storage may be forbidden; each page then starts from the established text.
  }
})();
