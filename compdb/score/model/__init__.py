"""Scores from counts, in numpy. Nothing here touches the database."""
