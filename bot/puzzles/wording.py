"""What is said about a puzzle, a move in it, and a member's results."""

from datetime import date

from bot.puzzles.goals import lead
from bot.puzzles.judging import Finding, Ruling
from bot.puzzles.model import Difficulty, Goal, Idea, Puzzle, Record, Tally
from bot.rules import Game, Move
from bot.rules.squares import Square, square_name
from bot.text import Message, bold, facts, join, lines, msg, plural, sentences, small, term
from bot.text.dates import calendar_date
from bot.text.markup import mentions

DIFFICULTY_NAMES = {
    Difficulty.EASY: term("difficulty", "Easy"),
    Difficulty.MEDIUM: term("difficulty", "Medium"),
    Difficulty.HARD: term("difficulty", "Hard"),
}
_IDEAS = {
    Idea.FINISH: msg("The idea: **a forced finish**."),
    Idea.CONNECTION: msg("The idea: **joining up** before anything can stop it."),
    Idea.HUNT: msg("The idea: **a hunt** for the last piece."),
    Idea.TRAP: msg("The idea: **a trap** that leaves no move."),
    Idea.QUIET_MOVE: msg("The idea: **a quiet move** that has no answer."),
    Idea.SACRIFICE: msg("The idea: **a sacrifice** that opens the way."),
    Idea.FEINT: msg("The idea: **a feint**, stepping back to get ahead."),
    Idea.COMBINATION: msg("The idea: **a combination** that wins material."),
    Idea.BREAKTHROUGH: msg("The idea: **a breakthrough** where the line is weak."),
    Idea.BLOCK: msg("The idea: **a block** that shuts the way in time."),
    Idea.SAVING_CAPTURE: msg("The idea: **a saving capture** that breaks up the attack."),
    Idea.ONLY_MOVE: msg("The idea: **a defence** that stops the threat in time."),
}
_MOST_NAMED = 10


def heading(puzzle: Puzzle, day: date | None) -> Message:
    title = puzzle.game.form.title
    if day:
        return facts(bold(msg("Daily puzzle")), calendar_date(day), title)
    return facts(bold(msg("Puzzle")), title, DIFFICULTY_NAMES[puzzle.difficulty])


def task(puzzle: Puzzle, game: Game) -> Message:
    """Say what is asked, where `game` has come from the puzzle's position by right moves."""
    turns, side = puzzle.turns_left(game), game.form.kind.side_name(game.side)
    match puzzle.goal:
        case Goal.WIN:
            return plural(
                "{side} to play and **win in {count} turn**.",
                "{side} to play and **win in {count} turns**.",
                turns,
                side=side,
            )
        case Goal.GAIN:
            # The lead is named, and not the gain, since it stays the same while pieces are traded.
            start = puzzle.game
            ahead = plural(
                "{count} piece ahead",
                "{count} pieces ahead",
                lead(start.position, start.side) + puzzle.pieces,
            )
            return plural(
                "{side} to play and **win material in {count} turn**, to stay {ahead}.",
                "{side} to play and **win material in {count} turns**, to stay {ahead}.",
                turns,
                side=side,
                ahead=ahead,
            )
        case Goal.BREAK_THROUGH:
            return plural(
                "Fox to play and **break through in {count} turn**: get level with the last Hound.",
                "Fox to play and **break through in {count} turns**: get level with the last Hound.",
                turns,
            )
        case Goal.SAVE:
            return plural(
                "{side} to play. **Find the only move** that doesn't lose in {count} turn.",
                "{side} to play. **Find the only move** that doesn't lose within {count} turns.",
                turns,
                side=side,
            )
        case Goal.GUARD:
            return plural(
                "{side} to play. **Find the only move** that stops your opponent winning a piece next turn.",
                "{side} to play. **Find the only move** that stops your opponent winning a piece "
                "within {count} turns.",
                turns,
                side=side,
            )
        case Goal.BLOCK:
            return msg("Hounds to play. **Find the only move** that keeps the Fox from breaking through.")


def verdict(puzzle: Puzzle, before: Game, move: Move, ruling: Ruling) -> Message:
    """Say what is proved about a move that was tried in `before`."""
    if ruling.finding in (Finding.SLOWER, Finding.UNPROVED) and puzzle.goal is not Goal.WIN:
        if ruling.reply is None:
            return msg(
                "**{move}** wins in the end, but is too slow for this task. That costs you nothing.",
                move=move,
            )
        return msg(
            "**{move}** doesn't do it in time: the reply is **{reply}**. That costs you nothing.",
            move=move,
            reply=ruling.reply,
        )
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
    if shown.outcome or ruling.reply is None:
        return solved(puzzle, shown)
    return msg("✅ **{move}** is right. The reply is **{reply}**.", move=move, reply=ruling.reply)


def solved(puzzle: Puzzle, game: Game) -> Message:
    """Say what the solution has achieved, and name its idea. The game need not be over."""
    return lines(msg("✅ **Solved:** {reason}.", reason=_achievement(puzzle, game)), _IDEAS[puzzle.idea])


def hint(found: Square | Move) -> Message:
    if isinstance(found, Move):
        return msg("💡 It isn't **{move}**.", move=found)
    return msg("💡 Move from **{square}**.", square=square_name(found))


def solution(puzzle: Puzzle, whole: Game, played: int) -> Message:
    """List a solution's moves, and say what comes after the first `played` of them."""
    moves = [bold(str(move)) if index == played else str(move) for index, move in enumerate(whole.moves)]
    if outcome := whole.rewind(played).outcome:
        now = msg("That wins: {reason}.", reason=outcome.reason)
    elif played == len(whole.moves):
        now = msg("That does it: {reason}.", reason=_achievement(puzzle, whole))
    elif played % 2 == 0:
        now = msg("You play **{move}**.", move=whole.moves[played])
    else:
        now = msg("The most stubborn reply is **{move}**.", move=whole.moves[played])
    return lines(
        msg("Solution: {moves}", moves=join(", ", moves)),
        now,
        _IDEAS[puzzle.idea] if played == len(whole.moves) else None,
    )


def results(record: Record) -> Message:
    progress = record.progress
    streak = msg("streak {streak:,} (best {best:,})", streak=progress.streak, best=progress.best_streak)
    return facts(plural("{count:,} solved", "{count:,} solved", record.solved), streak)


def tally(counted: Tally) -> Message:
    """Say how many have solved a daily puzzle in a server, and how the one before it went."""
    if counted.solvers:
        today = plural(
            "{count:,} member has solved it.", "{count:,} members have solved it.", counted.solvers
        )
    else:
        today = msg("Nobody here has solved it yet.")
    return lines(small(today), None if counted.yesterday is None else small(_yesterday(counted)))


def _yesterday(counted: Tally) -> Message:
    if not counted.yesterday:
        return msg("Nobody here solved yesterday's.")
    solved_it = plural(
        "{count:,} member solved yesterday's.", "{count:,} members solved yesterday's.", counted.yesterday
    )
    names, shared = mentions(counted.sharers[:_MOST_NAMED]), None
    if (others := len(counted.sharers) - _MOST_NAMED) > 0:
        shared = plural(
            "Shared by {names} and {count:,} other.",
            "Shared by {names} and {count:,} others.",
            others,
            names=names,
        )
    elif counted.sharers:
        shared = msg("Shared by {names}.", names=names)
    streak = plural(
        "This server's streak is {count:,} day.", "This server's streak is {count:,} days.", counted.streak
    )
    return sentences(solved_it, shared, streak)


def _achievement(puzzle: Puzzle, game: Game) -> str:
    """Say what the last move of a solution has done, as a clause."""
    if game.outcome:
        return game.outcome.reason
    if puzzle.goal is Goal.GAIN:
        return msg("the material is yours to keep")
    if puzzle.goal is Goal.BREAK_THROUGH:
        return msg("no Hound can stop the Fox now")
    return msg("{move} is the only move that holds", move=game.moves[-1])


def _refutation(shown: Game, ruling: Ruling) -> Message:
    if outcome := shown.outcome:
        if outcome.winner:
            return msg("You lose: {reason}.", reason=outcome.reason)
        return msg("It is a draw: {reason}.", reason=outcome.reason)
    if ruling.finding is Finding.LOSES_A_PIECE:
        return msg("Your opponent comes out of it with a gain in material.")
    if ruling.finding is Finding.DRAWS:
        return msg("With best play it is now a draw.")
    return plural(
        "Your opponent can now force a win in {count} more turn.",
        "Your opponent can now force a win in {count} more turns.",
        ruling.turns - 1,
    )
