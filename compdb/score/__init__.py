"""Refits the model and rescores what a change has affected."""
