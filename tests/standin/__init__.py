"""A stand-in for Discord on 127.0.0.1, and the means to run the real `parlour` process against it.

SimCord bypasses discord.py's HTTP and gateway code. This does not, and knows only what the bot uses.
"""
