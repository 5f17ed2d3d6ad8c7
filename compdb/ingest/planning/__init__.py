"""Decides which stored document each file is. It reads neither files nor the database."""
