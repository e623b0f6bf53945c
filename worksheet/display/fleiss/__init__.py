"""Fleiss' kappa in words and tables."""
