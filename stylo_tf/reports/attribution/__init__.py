"""The results of `train`, `attribute`, `evaluate` and `verify`, for people and for other programs."""
