"""The results of `train`, `attribute` and `evaluate`, for people and for other programs."""
