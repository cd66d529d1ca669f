"""Getting the messages about a match into Discord, at least once, wherever that is still possible."""
