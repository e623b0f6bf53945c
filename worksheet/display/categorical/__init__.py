"""What the worksheets for categories share."""
