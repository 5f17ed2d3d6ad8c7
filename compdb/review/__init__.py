"""What a reviewer is shown: the list under its filters, a term's evidence, and the overview."""
