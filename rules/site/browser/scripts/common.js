// Small parts that the site's scripts share.

export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export const plural = (number, noun) => `${noun}${number === 1 ? "" : "s"}`;

// Browsers keep the clipboard from pages that are not secure, so the text is then shown instead.
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    prompt("Copy this:", text);
    return false;
  }
}
