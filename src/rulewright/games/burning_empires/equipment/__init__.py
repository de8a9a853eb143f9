"""Technology in play: color, hardening, Fabrication and devices at work (pp. 379-398)."""
