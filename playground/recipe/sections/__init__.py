"""The recipe's schema: a module for each section, or for a few that belong together."""
