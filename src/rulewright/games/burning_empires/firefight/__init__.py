"""The Firefight, its weapons and its vehicles (pp. 463-568)."""
