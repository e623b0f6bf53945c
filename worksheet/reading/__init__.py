"""From files to observations: `files` makes cells, `propose` a map where there is none, and `sheets` reads by it."""
