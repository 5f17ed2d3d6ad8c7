"""Talks to outside services. Nothing here touches the database."""
