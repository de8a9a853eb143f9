"""The Duel of Wits (pp. 442-461), and the haggling, torture and psychic duels that run on it."""
