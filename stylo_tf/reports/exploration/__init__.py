"""The reports of `explore` and `contrast`."""
