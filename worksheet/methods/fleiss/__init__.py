"""The method fleiss."""
