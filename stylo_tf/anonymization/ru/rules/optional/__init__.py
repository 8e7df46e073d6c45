"""Drops and adds words that Russian leaves to taste."""
