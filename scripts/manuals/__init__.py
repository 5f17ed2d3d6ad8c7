"""Real manuals with model-labelled passages. `labels/README.md` says what counts as a term."""
