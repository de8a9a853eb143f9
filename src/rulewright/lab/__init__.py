"""Games played by the machine: solved, sparred against and simulated."""
