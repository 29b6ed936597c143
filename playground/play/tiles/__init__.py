"""A map that is played on its tiles: their figures, rivers, travel, starts and bonuses."""
