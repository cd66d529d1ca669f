"""A tournament as a picture: the cross-table and the bracket."""
