"""Percentage agreement in words, tables and charts."""
