"""How strongly level 5 plays Lines of Action."""
