"""Why the program could not go on."""


class HostingError(Exception):
    """The message names the cause and the fix, for the host."""
