"""Psychology: readings, connections, and what a psychologist does through them (pp. 575-588)."""
