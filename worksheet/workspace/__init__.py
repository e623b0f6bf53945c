"""Work on the disk."""
