"""The front end: from a file to sentences, tokens and tags, as spans of the original text."""
