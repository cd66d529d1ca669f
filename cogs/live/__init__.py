"""The way from Discord to the live board."""
