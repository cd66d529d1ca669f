"""What can be played: a kind of game, its variants, and one choice among them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.rules.errors import SetupError
from bot.rules.outcome import Outcomes, Side
from bot.rules.position import Position
from bot.text import Message, msg, plural, term, verbatim

_RULES_NAMES = {"house": msg("house rules"), "tournament": msg("tournament rules")}
RULE_SETS = tuple(_RULES_NAMES)
# The longest position takes under half of this. Anything longer is refused unread.
MAX_POSITION_LENGTH = 200


class Variant(NamedTuple):
    title: str
    position_type: type[Position]
    start: str


@dataclass(frozen=True, eq=False)
class GameKind:
    """All that the rest of Parlour needs to know about one game.

    Its titles and names are messages, or plain strings in a game that is not translated.
    """

    key: str
    title: str
    variants: Mapping[str, Variant]
    piece: str = term("game piece", "piece")
    side_names: tuple[str, str] = (term("side", "White"), term("side", "Black"))
    rule_sets: tuple[str, ...] = ("house",)
    # This many moves in a row without a capture are a draw.
    quiet_limit: int | None = None
    # The endings that `Position.outcome` gives. One that is not listed is stored as its English words.
    endings: tuple[Outcomes, ...] = ()
    # What a piece of each colour is called when it is placed, with its article: "the Fox".
    placed_names: tuple[str, str] | None = None
    # By variant, what would surprise someone who knows the usual game. An invitation says it.
    surprises: Mapping[str, Message] = field(default_factory=dict)

    def side_name(self, side: Side) -> str:
        white, black = self.side_names
        return white if side is Side.WHITE else black

    def placed_name(self, side: Side) -> str:
        """Name a piece of this colour as the object of "place": "a black checker", "the Fox"."""
        if self.placed_names is None:
            return term("what is placed", "a {piece}", piece=self.piece)
        white, black = self.placed_names
        return white if side is Side.WHITE else black

    def winner_line(self, side: Side) -> Message:
        """Say that this side has won: "White wins", or "Hounds win" where its name is a plural."""
        name = self.side_name(side)
        if name.endswith("s"):
            return term("the side's name is plural", "{side} win", side=name)
        return msg("{side} wins", side=name)

    # By key, so that a game equals itself after a trip to a worker process.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, GameKind) and other.key == self.key

    def __hash__(self) -> int:
        return hash(self.key)


class Form(NamedTuple):
    """One way to play: a game, a variant and a rule set."""

    kind: GameKind
    variant: str
    rules: str

    @property
    def title(self) -> str:
        return self.kind.variants[self.variant].title

    @property
    def surprise(self) -> Message | None:
        return self.kind.surprises.get(self.variant)

    @property
    def rules_name(self) -> Message:
        """The name of the rule set, as it stands inside a sentence: "house rules"."""
        return _RULES_NAMES.get(self.rules) or msg("{name} rules", name=self.rules)

    @property
    def full_title(self) -> Message:
        """The title, with the rule set if the game has several: "Lines of Action, house rules"."""
        if self.has_rule_sets:
            return msg("{title}, {rules}", title=self.title, rules=self.rules_name)
        return verbatim(self.title)

    @property
    def has_rule_sets(self) -> bool:
        return len(self.kind.rule_sets) > 1

    @property
    def seats(self) -> int:
        return self.kind.variants[self.variant].position_type.seats

    def seat_name(self, seat: int) -> str:
        """The side's name, with a number where it has several seats: "White 2"."""
        name = self.kind.side_name(Side.of_seat(seat))
        return name if self.seats == 2 else term("seat", "{side} {number}", side=name, number=seat // 2 + 1)

    def parse_position(self, text: str | None = None) -> Position:
        """Return the position that `text` describes, or the start if there is no text. Raises SetupError."""
        if text is not None and len(text) > MAX_POSITION_LENGTH:
            raise SetupError(
                plural(
                    "That is too long: a position is at most {count} character.",
                    "That is too long: a position is at most {count} characters.",
                    MAX_POSITION_LENGTH,
                )
            )
        variant = self.kind.variants[self.variant]
        return variant.position_type.parse(variant.start if text is None else text, self.rules)
