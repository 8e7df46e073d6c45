"""What the writer is told: attacks on the result, checks of it, and advice."""
