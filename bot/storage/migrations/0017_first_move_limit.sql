-- The milliseconds within which each player's first move is due, or NULL if only the clock counts.
ALTER TABLE matches ADD COLUMN first_move_limit INTEGER;
