// The checker cannot see the HTML, so it cannot tell which kind of element a selector finds.
// Instead of a cast at each use, a found element has the members of each kind that the scripts use.
type Found = HTMLInputElement &
  Pick<HTMLAnchorElement, "hash" | "href"> &
  Pick<HTMLDialogElement, "open" | "returnValue" | "showModal"> &
  Pick<HTMLFormElement, "method" | "requestSubmit" | "reset"> &
  Pick<HTMLSelectElement, "selectedIndex"> & { elements: Record<string, Found> };

interface Document {
  getElementById(id: string): Found;
}

interface ParentNode {
  querySelector(selectors: string): Found;
  querySelectorAll(selectors: string): NodeListOf<Found>;
}

interface Element {
  closest(selectors: string): Found;
}

interface UIEvent {
  readonly target: Found;
}

interface SubmitEvent {
  readonly target: Found;
}

interface ToggleEvent {
  readonly target: Found;
}
