"""Downtime: practice, instruction and work (pp. 318-322, 368-369, 434)."""
