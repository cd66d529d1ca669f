"""Every SQL statement, and the numbered migrations. Only the match service opens transactions."""
