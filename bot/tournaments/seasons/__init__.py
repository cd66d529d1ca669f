"""Seasons, which add up the places of several tournaments."""
