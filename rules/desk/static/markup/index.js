// Tables, notes, emphasis and unclear words, and other printings' false variants.
export {};
