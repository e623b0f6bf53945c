"""What a report states: its verdict in full, and each name with its figure and standing.

Pages print it, and `verify` holds filed reports to it. So its words change only with a new format, beside the old.
"""
