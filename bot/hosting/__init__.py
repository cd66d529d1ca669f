"""What the `parlour` command does: run and monitor the bot, show the demo, and check an installation."""


class HostingError(Exception):
    """The program can't go on, though another try may work. The message names the cause and the fix."""
