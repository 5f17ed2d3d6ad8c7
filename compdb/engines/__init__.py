"""Asks outside services: OpenAI-compatible language models, and DeepL."""
