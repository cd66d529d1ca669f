"""Plain data in, image bytes out."""
