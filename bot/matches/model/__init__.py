"""Matches, challenges and ratings as immutable values. Nothing here waits, stores or reads a clock."""
