"""Fictional finished records, installed as `worksheet_sample_records`."""
