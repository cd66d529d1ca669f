"""The life of a match: a pure model, and the service that stores its changes."""
