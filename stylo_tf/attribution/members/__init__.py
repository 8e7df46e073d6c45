"""The classifiers that a model can be made of. `specs` lists them."""
