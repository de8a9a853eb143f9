"""Making a character: five linked budgets, all bought with Player Creation Points."""
