"""Russian text with its morphology and syntax resolved in context."""
