"""Find the lines, cells, words and cards in a block of bytes, a whole block at a time."""
