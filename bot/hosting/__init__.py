"""What the `parlour` command does: run the bot, show the demo, check an installation."""
