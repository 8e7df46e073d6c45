"""The rewriter alone: its candidates, its judgement of other edits, and its decoding against t2t-decoder."""
