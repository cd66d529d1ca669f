"""Playing a move list, in the variant and from the start that it fits.

The board decides where each move ends, since spaces may stand inside a move (``a1 c1 c3``) as well as
between moves. A move starts on an occupied square, while a placement or a chain's next landing is empty.
"""

from collections import deque
from dataclasses import replace

from bot.rules.errors import MoveError, SetupError
from bot.rules.form import Form
from bot.rules.game import Game
from bot.rules.gamefile.colours import either_may_begin, exchanged_start, stated_first_side
from bot.rules.gamefile.errors import GameFileError, excerpt, first_few
from bot.rules.gamefile.playstrategy import spell_out
from bot.rules.gamefile.section import Section
from bot.rules.gamefile.tokens import Word
from bot.rules.move import PASS
from bot.rules.outcome import Side
from bot.rules.squares import square_name
from bot.text import join, msg, plural


def play_best_fit(forms: list[Form], section: Section) -> tuple[Game, list[str]]:
    """Play the moves from the usual start, or failing that with the sides' squares exchanged."""
    try:
        return _play_first_fit(forms, section, exchanged=False)
    except _UnplayableError as error:
        usual_error = error
    if not either_may_begin(forms[0], section):
        raise usual_error
    try:
        game, notes = _play_first_fit(forms, section, exchanged=True)
    except _UnplayableError as error:
        raise max(usual_error, error, key=lambda each: each.played) from None
    return game, [
        msg("The first player starts on the squares that Parlour usually gives to the second."),
        *notes,
    ]


def _play_first_fit(forms: list[Form], section: Section, exchanged: bool) -> tuple[Game, list[str]]:
    """Return the game in the first form if the moves fit it, or else in the only other one that they fit."""
    if len(forms) == 1:
        return _play(forms[0], section, exchanged)
    fits: list[tuple[Game, list[str]]] = []
    failures: dict[Form, _UnplayableError] = {}
    for form in forms:
        try:
            game, notes = _play(form, section, exchanged)
        except _UnplayableError as error:
            failures[form] = error
            continue
        note = msg("No variant is named, so I took {variant}, which fits the moves.", variant=form.variant)
        fits.append((game, [note, *notes]))
        if form is forms[0]:
            break
    if not fits:
        closest, failure = max(failures.items(), key=lambda item: item[1].played)
        message = msg(
            "{problem} (No variant is named; {variant} fits best.)",
            problem=failure.args[0],
            variant=closest.variant,
        )
        raise _UnplayableError(message, failure.played)
    if len(fits) > 1:
        names = [game.form.variant for game, _ in fits]
        raise GameFileError(
            msg(
                "The moves fit {variants}. Say which in a first line, like {tag}.",
                variants=first_few(names),
                tag=f'[Variant "{names[0]}"]',
            )
        )
    return fits[0]


def _play(form: Form, section: Section, exchanged: bool) -> tuple[Game, list[str]]:
    tag = section.tags.get("position")
    if tag is None:
        start = (
            exchanged_start(form) if exchanged and either_may_begin(form, section) else form.parse_position()
        )
        return _play_words(Game.begin(form, start), section)
    # Capitals mean the second seats. With no such seats, they come from a file that is all in capitals.
    text = tag.value.lower() if form.seats == 2 and tag.value.isupper() else tag.value
    try:
        position = form.parse_position(text)
    except SetupError as error:
        message = msg(
            "The position on line {line} can't be set up. {reason}", line=tag.line, reason=error.args[0]
        )
        raise _UnplayableError(message, -1) from error
    return _play_words(Game.begin(form, position), section)


class _UnplayableError(GameFileError):
    """A move was refused, after `played` good ones."""

    def __init__(self, message: str, played: int = 0) -> None:
        super().__init__(message)
        self.played = played


def _play_words(game: Game, section: Section) -> tuple[Game, list[str]]:
    """Return the game after all the moves, and notes on what had to be supplied or dropped."""
    waiting = deque(section.words)
    notes: list[str] = []
    passes_added = []
    while waiting:
        word = _take_move(game, waiting)
        if game.outcome and game.is_mid_turn and not word.moves_a_piece and not waiting:
            notes.append(
                msg(
                    "I dropped {move} on line {line}: the move before it ended the game.",
                    move=str(word),
                    line=word.line,
                )
            )
            break
        while _lacks_pass(game, word):
            game = game.play(PASS)
            passes_added.append(word.line)
        try:
            game = game.play(spell_out(game, word))
        except MoveError as error:
            raise _UnplayableError(_refusal(game, section, word, error), len(game.moves)) from error
    if lines := sorted(set(passes_added)):
        notes.append(
            plural(
                "I added a pass where one was left out, on line {lines}.",
                "I added a pass where one was left out, on lines {lines}.",
                len(lines),
                lines=first_few(lines),
            )
        )
    return game, notes


def _take_move(game: Game, waiting: deque[Word]) -> Word:
    """Take the next word, and join it with those after it that belong to the same move."""
    word = waiting.popleft()
    while waiting and _continues(game, word, waiting[0]):
        word = replace(word, squares=word.squares + waiting.popleft().squares)
    return word


def _continues(game: Game, word: Word, following: Word) -> bool:
    if any(part.has_at_sign or part.origin is not None or not part.squares for part in (word, following)):
        return False
    if len(word.squares) == len(following.squares) == 1 and word.number == following.number:
        return not _is_placement(game, word)
    squares = word.squares + following.squares
    return any(
        tuple(map(square_name, move.path[: len(squares)])) == squares
        for move in game.legal_moves()
        if len(move.path) >= len(squares)
    )


def _is_placement(game: Game, word: Word) -> bool:
    return any(
        move.is_placement and square_name(move.path[0]) == word.squares[0] for move in game.legal_moves()
    )


def _lacks_pass(game: Game, word: Word) -> bool:
    """Return whether a pass was left out before `word`, which moves a piece where a pass is legal."""
    return word.moves_a_piece and PASS in game.legal_moves()


def _refusal(game: Game, section: Section, word: Word, error: MoveError) -> str:
    """Say which move was refused and why, in the file's own numbers and colours."""
    on_screen = len(game.moves) + 1
    number = on_screen if word.number is None else word.number
    details = {"number": number, "line": word.line, "move": excerpt(str(word)), "reason": error.args[0]}
    if game.outcome:
        problem = msg("Move {number} on line {line}, {move}, can't be played. {reason}", **details)
    else:
        exchanged = either_may_begin(game.form, section) and stated_first_side(section) is Side.BLACK
        side = game.form.kind.side_name(game.side.other) if exchanged else game.form.seat_name(game.seat)
        problem = msg(
            "Move {number} on line {line}, {move} for {side}, can't be played. {reason}", side=side, **details
        )
    numbering = msg("On screen, where each move has its own number, that is move {number}.", number=on_screen)
    return join(" ", [_skipped_before(section, word), problem, numbering if number != on_screen else None])


def _skipped_before(section: Section, word: Word) -> str | None:
    """Name a line that was skipped between the last move and this one: it may be a mistyped move."""
    previous = max((each.line for each in section.words if each.line < word.line), default=word.line)
    for line, text, _ in section.prose:
        if previous < line < word.line:
            return msg(
                "I skipped {text} on line {line}, which I can't read as a move.",
                text=excerpt(text),
                line=line,
            )
    return None
