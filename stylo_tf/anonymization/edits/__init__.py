"""Sources of candidate edits, a module for each family."""
