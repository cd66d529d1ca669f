"""Why something was not done. Each error carries a message for the member who asked."""

from bot.text import Message, msg, plain


class RefusedError(Exception):
    """Nothing changed, and `message` says why. It reads as plain text, and gets markup only from `word`."""

    def __init__(self, message: Message) -> None:
        self.message = Message(message.source, reads=plain(message))
        super().__init__(self.message)


class NotFoundError(RefusedError):
    """There is no such thing here."""


class NotYoursError(RefusedError):
    """It belongs to other members."""


class NotYourTurnError(RefusedError):
    """Another seat is to move."""


class OutdatedError(RefusedError):
    """The board, offer or challenge that was acted on is no longer the current one."""


class LimitError(RefusedError):
    """The member has reached a limit."""


class RepeatedError(RefusedError):
    """This very interaction has been acted on already."""

    def __init__(self) -> None:
        super().__init__(msg("That has been done already."))
