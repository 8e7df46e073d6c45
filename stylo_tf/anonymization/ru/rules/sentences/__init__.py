"""Splits and joins sentences."""
