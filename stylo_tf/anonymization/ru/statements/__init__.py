"""What a Russian text says, in a form that two wordings of it can be compared in."""
