"""A campaign under way: its characters, its clock, and what every chapter of rules shares."""
