"""How a map plays: travel, starts, supply and sight."""
