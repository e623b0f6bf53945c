"""From a worksheet to HTML and PDF. Templates only lay out; what they show is prepared here."""
