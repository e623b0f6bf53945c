"""The calculation record: its YAML, its shared fields and their validation."""
