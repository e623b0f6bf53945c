"""What an answer key adds to a study: a roster, each observer's errors, and the items in dispute."""
