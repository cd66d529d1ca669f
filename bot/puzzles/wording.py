"""What is said about a puzzle, a move in it, and a member's results."""

from datetime import date

from bot.puzzles.judging import Finding, Ruling
from bot.puzzles.model import Difficulty, Puzzle, Record
from bot.rules import Game, Move
from bot.rules.squares import Square, square_name
from bot.text import Message, bold, facts, join, lines, msg, plural, sentences, term
from bot.text.dates import calendar_date

DIFFICULTY_NAMES = {
    Difficulty.EASY: term("difficulty", "Easy"),
    Difficulty.MEDIUM: term("difficulty", "Medium"),
    Difficulty.HARD: term("difficulty", "Hard"),
}


def heading(puzzle: Puzzle, day: date | None) -> Message:
    title = puzzle.game.form.title
    if day:
        return facts(bold(msg("Daily puzzle")), calendar_date(day), title)
    return facts(bold(msg("Puzzle")), title, DIFFICULTY_NAMES[puzzle.difficulty])


def task(game: Game, turns: int) -> Message:
    return plural(
        "{side} to play and **win in {count} turn**.",
        "{side} to play and **win in {count} turns**.",
        turns,
        side=game.form.kind.side_name(game.side),
    )


def verdict(before: Game, move: Move, ruling: Ruling) -> Message:
    """Say what is proved about a move that was tried in `before`."""
    if ruling.finding is Finding.SLOWER:
        return plural(
            "**{move}** wins too, but takes {count} turn. That costs you nothing: look for the quicker way.",
            "**{move}** wins too, but takes {count} turns. That costs you nothing: look for the quicker way.",
            ruling.turns,
            move=move,
        )
    if ruling.finding is Finding.UNPROVED:
        return msg(
            "**{move}** doesn't win that quickly: the reply is **{reply}**. "
            "It may still win later, so it costs you nothing. Look for the quicker way.",
            move=move,
            reply=ruling.reply,
        )
    shown = ruling.shown(before, move)
    if ruling.is_miss:
        reply = None if ruling.reply is None else msg("The reply is **{reply}**.", reply=ruling.reply)
        return sentences(msg("❌ **{move}** isn't it.", move=move), reply, _refutation(shown, ruling))
    if shown.outcome:
        return solved(shown)
    return msg("✅ **{move}** is right. The reply is **{reply}**.", move=move, reply=ruling.reply)


def solved(game: Game) -> Message:
    assert game.outcome is not None
    return msg("✅ **Solved:** {reason}.", reason=game.outcome.reason)


def hint(found: Square | Move) -> Message:
    if isinstance(found, Move):
        return msg("💡 It isn't **{move}**.", move=found)
    return msg("💡 Move from **{square}**.", square=square_name(found))


def solution(whole: Game, played: int) -> Message:
    """List a solution's moves, and say what comes after the first `played` of them."""
    moves = [bold(str(move)) if index == played else str(move) for index, move in enumerate(whole.moves)]
    if outcome := whole.rewind(played).outcome:
        now = msg("That wins: {reason}.", reason=outcome.reason)
    elif played % 2 == 0:
        now = msg("You play **{move}**.", move=whole.moves[played])
    else:
        now = msg("The most stubborn reply is **{move}**.", move=whole.moves[played])
    return lines(msg("Solution: {moves}", moves=join(", ", moves)), now)


def results(record: Record) -> Message:
    progress = record.progress
    streak = msg("streak {streak:,} (best {best:,})", streak=progress.streak, best=progress.best_streak)
    return facts(plural("{count:,} solved", "{count:,} solved", record.solved), streak)


def _refutation(shown: Game, ruling: Ruling) -> Message:
    if outcome := shown.outcome:
        if outcome.winner:
            return msg("You lose: {reason}.", reason=outcome.reason)
        return msg("It is a draw: {reason}.", reason=outcome.reason)
    if ruling.finding is Finding.DRAWS:
        return msg("With best play it is now a draw.")
    return plural(
        "Your opponent can now force a win in {count} more turn.",
        "Your opponent can now force a win in {count} more turns.",
        ruling.turns - 1,
    )
