"""Song of Swords on the web."""
