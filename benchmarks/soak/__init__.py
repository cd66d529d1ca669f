"""A long run of play, with faults along the way."""
