"""Which words may stand for which, and where."""
