// Witnesses, conjectures, readings and the book's examples.
export {};
