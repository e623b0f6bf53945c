"""Cohen's kappa in words and tables."""
