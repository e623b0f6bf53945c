"""A clinic's round, in words and tables."""
