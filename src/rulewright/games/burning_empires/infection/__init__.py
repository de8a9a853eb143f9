"""The Infection: phases, their maneuvers, and the fate of the world (pp. 401-440)."""
