"""Between maneuvers: artha awards, Beliefs and Instincts, and the votes (pp. 325-342)."""
