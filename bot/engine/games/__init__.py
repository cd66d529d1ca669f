"""What the computer knows about each game."""
