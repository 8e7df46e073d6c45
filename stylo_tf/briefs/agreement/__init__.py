"""A small model of agreement and government, which reranks the transformer's words as they are written.

It reads the dictionary's grammemes, which the transformer would have to guess from spellings.
"""
