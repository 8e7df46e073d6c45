"""Russian ways of giving oneself away: facts, what one says of oneself, and habits."""
