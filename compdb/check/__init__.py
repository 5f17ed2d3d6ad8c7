"""Checks translated files, and the stored memories, against the dictionary."""
