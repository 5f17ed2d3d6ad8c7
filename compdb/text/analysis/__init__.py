"""Blocks to tokens: sentences, words, lemmas and tags."""

# Raise this whenever the same text would give other tokens, lemmas, tags or counts.
VERSION = 3
