"""Commands on a database of many matches."""
