"""compdb finds the compounds that a translation dictionary is missing."""
