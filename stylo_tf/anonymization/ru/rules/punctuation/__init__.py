"""Puts one mark for another."""
