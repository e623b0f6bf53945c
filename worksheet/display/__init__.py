"""Figures as digits, rows and chart geometry, for any method."""
