// A source's pages as a list, and their numbers.
export {};
