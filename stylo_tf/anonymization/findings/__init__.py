"""What gives a writer away, as spans of the text."""
