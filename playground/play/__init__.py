"""How a map plays: what can be measured on it, and matches between bots."""
