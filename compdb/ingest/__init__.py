"""Adding, replacing and removing documents, one transaction at a time."""
