"""The choice of a move, at any level."""

from random import Random

from bot.engine.budget import Budget
from bot.engine.catalogue import expert_for
from bot.engine.games.beginners import beginner_for
from bot.engine.levels import LEVELS, Level, hasty_move
from bot.engine.perfect import PerfectPlay, covers
from bot.engine.scores import Choice
from bot.engine.search import Search
from bot.rules import Game, Move

# Even the top level has whims over its first moves, or every game would begin alike.
OPENING_MOVES = 10
OPENING_WHIM = 15


def choose_move(
    game: Game, level: int = 5, seconds: float = 1.0, seed: int = 0, *, nodes: int | None = None
) -> Move:
    """Return a legal move, after thinking for at most `seconds`. This blocks.

    With `nodes`, the search visits at most that many positions and ignores the clock, so the
    same arguments give the same move. Raises ValueError for a finished game or an unknown level.
    """
    return choose_within(game, level, Budget.of(seconds, nodes), seed)


def choose_within(game: Game, level: int, budget: Budget, seed: int) -> Move:
    """Choose a move as `choose_move` does, within a budget that the caller supplies."""
    settings = level_for(game, level)
    if game.outcome:
        raise ValueError(f"There is no move to choose. The game is over: {game.outcome.reason}.")
    moves = game.legal_moves()
    if len(moves) == 1:
        return moves[0]
    # One seed serves a whole game without bringing the same whims on every move.
    random = Random(f"{seed} {len(game.moves)}")
    plan, lapses_by_level = beginner_for(game)
    lapses = lapses_by_level.get(level)
    if lapses and random.random() < lapses.rate:
        return hasty_move(game, plan, lapses.notices, random)
    if len(game.moves) < OPENING_MOVES:
        settings = settings._replace(whim=max(settings.whim, OPENING_WHIM))
    return think(game, settings, budget, random).move


def think(game: Game, level: Level, budget: Budget, random: Random) -> Choice:
    """Return the move that this level picks in an unfinished game: from a table if it can, else by search."""
    expert = expert_for(game)
    table = expert.table if level.uses_tables else None
    if table and covers(table, game.position):
        return PerfectPlay(game, table).choose(budget, random)
    whims = {move: random.randint(0, level.whim) for move in game.legal_moves()}
    search = Search(game, expert, budget.capped(level.nodes), table, level.foresight, level.patience)
    return search.choose(level.depth, whims)


def has_usual_start(game: Game) -> bool:
    """Return whether the game began from its variant's starting position, and not from a set-up one."""
    return game.positions[0] == game.form.parse_position()


def level_for(game: Game, level: int) -> Level:
    """Return how a level plays this game. Raises ValueError for an unknown level."""
    if level not in LEVELS:
        raise ValueError(f"There is no level {level!r}. Choose from {min(LEVELS)} to {max(LEVELS)}.")
    return expert_for(game).levels[level]
