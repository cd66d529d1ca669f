"""A large host: many servers, on many shards, under a steady mix of play."""
