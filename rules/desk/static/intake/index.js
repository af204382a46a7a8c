// Take in files that are dropped on the desk.
export {};
