"""Page and web templates, installed as `worksheet_templates`."""
