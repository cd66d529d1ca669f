"""A seeded random walk over the whole bot. The walker acts in the world, and the oracle judges."""
