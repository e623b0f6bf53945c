"""The stored form of a report."""
