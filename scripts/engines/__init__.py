"""Measures the uses of an engine, from the recorded answers of a large model."""
