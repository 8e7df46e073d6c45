"""Counts of style features, and the background corpus that they are compared with."""
