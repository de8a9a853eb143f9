"""Great Crusade on the web."""
