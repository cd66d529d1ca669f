"""Parlour: everything but the pictures and the Discord commands."""
