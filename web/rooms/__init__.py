"""What a page can be showing: a running match, a game to study, a puzzle, an exercise, or a list."""
