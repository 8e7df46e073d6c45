"""Labelled corpora: where the works are, and how they are split and stored."""
