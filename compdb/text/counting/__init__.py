"""Tokens to deltas: what a list of sentences adds to the counts, or takes from them."""
