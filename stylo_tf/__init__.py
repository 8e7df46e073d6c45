"""Authorship attribution from syntax, and anonymization of Russian text."""

__version__ = "0.1.0"
