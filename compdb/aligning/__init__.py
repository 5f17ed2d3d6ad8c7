"""Pairs the sentences of a text with those of its translation. It needs no database."""
