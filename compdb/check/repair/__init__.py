"""`compdb repair`: has an engine mend the errors of a check, and writes the file again."""
