"""The commands and controls of a running match."""
