"""The method cohen."""
