"""The stored pairs of translation memories, and the translations that they suggest."""
