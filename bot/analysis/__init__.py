"""Studying games: reviews, the analysis board's lines, the computer's view of them, and playing on."""
