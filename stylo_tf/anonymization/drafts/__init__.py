"""Paragraphs written anew: where the drafts come from, how they are checked, and which one is taken."""
