"""Every guess about a sheet: proposed roles, and named checks that raise doubts."""
