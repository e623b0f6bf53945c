"""What was recorded, by whom, of what, and where it stood. Knows no file format and no method."""
