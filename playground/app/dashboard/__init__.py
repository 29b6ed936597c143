"""Plots and widgets for the user's own dashboard."""
