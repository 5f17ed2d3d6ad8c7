"""Adds texts to the stored counts, and subtracts them again."""
