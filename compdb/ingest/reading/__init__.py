"""Hashes the files of an ingest, and has workers read them into lines and pairs."""
