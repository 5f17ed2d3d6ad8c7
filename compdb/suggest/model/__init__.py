"""Finds the words of a translation that stand for a phrase of its source. It needs no database."""
