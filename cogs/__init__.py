"""What players see and touch in Discord: commands, messages and controls."""
