"""From files to words, pairs and counts. Nothing here touches the database."""
