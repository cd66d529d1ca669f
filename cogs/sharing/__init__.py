"""`Share`, the posts that it makes, and the card that tells newcomers where to start."""
