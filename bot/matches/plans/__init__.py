"""Planned replies: moves that a player of a slow match has chosen ahead, in case a line is followed."""
