"""Builds test memories, fits the weights of `suggest.model`, and measures its suggestions."""
