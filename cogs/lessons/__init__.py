"""What `/GAME rules` teaches, as plain data. No Discord."""
