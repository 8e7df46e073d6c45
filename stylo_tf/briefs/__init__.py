"""The rewriter's task: briefs, which are texts with the style taken out, and the pairs that it learns from."""
