"""The one strict reader: cells and a map become observations. It leaves out nothing that looks like a score."""
