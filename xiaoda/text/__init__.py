"""Chinese text: normalising, segmenting, word lists and numerals."""
