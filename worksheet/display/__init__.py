"""Every result in words, tables and charts, for the report, the terminal and the page alike."""
