"""Judges whether a segment's translation uses the dictionary's terms. It needs no database."""
