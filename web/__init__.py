"""The live board: a small web server, and its page in `static`. Like `cogs`, it only asks `bot` and shows."""
