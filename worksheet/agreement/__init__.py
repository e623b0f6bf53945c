"""Exact formulas. No input, output or validation happens here."""
