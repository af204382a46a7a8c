// Light or dark. It runs before the page is painted, so that nothing flashes.
(() => {
  const root = document.documentElement;
  try {
    root.style.colorScheme = localStorage.getItem("rulebook-scheme") ?? "";
  } catch {
    // Storage may be forbidden; the system's choice then holds.
  }
  addEventListener("DOMContentLoaded", () => {
    const button = document.querySelector(".scheme");
    button.hidden = false;
    button.addEventListener("click", () => {
      const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      root.style.colorScheme = (root.style.colorScheme || system) === "dark" ? "light" : "dark";
      try {
        localStorage.setItem("rulebook-scheme", root.style.colorScheme);
      } catch {
        // The choice then lasts for this page.
      }
    });
  });
})();
