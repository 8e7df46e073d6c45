"""Proposes, vetoes, prices and chooses edits, in any language."""
