// Small parts that the site's scripts share.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} name
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 */
export function element(name, properties = {}, ...children) {
  const made = document.createElement(name);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @type {(number: number, noun: string) => string} */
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
