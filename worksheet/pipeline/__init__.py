"""The one path from bytes to a result, which every front end takes."""
