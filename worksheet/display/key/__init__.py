"""Accuracy against a key in words and tables."""
