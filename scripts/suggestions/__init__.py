"""Builds test memories, fits the weights of `compdb.bilingual`, and measures its suggestions."""
