"""The method ioa."""
