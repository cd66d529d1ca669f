"""Showing others a position, a GIF, a key moment, a line or a puzzle, of which each can open a copy."""
