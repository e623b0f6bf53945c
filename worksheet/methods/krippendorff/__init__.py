"""The method krippendorff."""
