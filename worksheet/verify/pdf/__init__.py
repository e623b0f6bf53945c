"""What a PDF's pages show, read from the drawing itself: no layout engine and no fonts of this computer."""
