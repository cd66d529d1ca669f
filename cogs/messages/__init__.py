"""Everything that the bot says, as posts. Nothing here sends or stores."""
