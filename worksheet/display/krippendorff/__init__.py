"""Krippendorff's alpha in words and tables."""
