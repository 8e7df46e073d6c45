"""How safe, sound and quick `anonymize` is."""
