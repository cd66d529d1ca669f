"""Showing matches in Discord: what each message says, and the route that it takes."""
