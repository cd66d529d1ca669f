"""How often a review names the deciding move, whether it repeats itself, and what it costs."""

import pickle
import time
from collections.abc import Iterator, Sequence
from itertools import count, islice

from benchmarks.novices import NOVICES
from benchmarks.report import Row, parser_for, print_table, verdict
from benchmarks.strength.match import Player, play_out
from bot.engine import Course, Review, Reviewer, judge, review
from bot.rules import Game, new_game

LOA_MOVES, MOST_SECONDS = 60, 20


def decisive_games(start: Game, white: Player, black: Player) -> Iterator[Game]:
    for seed in count():
        game = play_out(start, white, black, seed)
        if game.outcome and game.outcome.winner:
            yield game


def deciding_move(game: Game) -> int | None:
    """Find the move after which the loser was lost for good, by judging each position on its own."""
    assert game.outcome
    for earlier in reversed(list(game.replay())):
        if judge(earlier, nodes=20_000).winner is not game.outcome.winner:
            return len(earlier.moves) + 1
    return None


def solved_game(key: str, games: int) -> Iterator[Row]:
    start, named, decided = new_game(key), 0, 0
    for game in islice(decisive_games(start, NOVICES["wary"], NOVICES["eager"]), games):
        if number := deciding_move(game):
            found = review(game)
            decided += 1
            named += (
                found.course is Course.DECIDED
                and found.key_move is not None
                and found.key_move.number == number
            )
    yield (
        f"{start.form.title}: deciding move named",
        f"{named} of {decided}",
        verdict("all", named == decided),
    )


def review_in_steps(game: Game) -> tuple[Review, list[float]]:
    """Review as the bot does, and return the CPU time of each step too."""
    reviewer, seconds = Reviewer(game), []
    while reviewer.result is None:
        started = time.process_time()
        reviewer = pickle.loads(pickle.dumps(reviewer.step()))
        seconds.append(time.process_time() - started)
    return reviewer.result, seconds


def lines_of_action(games: int) -> Iterator[Row]:
    # Aimless games last long enough, and their many swings make the most work for a review.
    novice = NOVICES["wary"]._replace(drift=0.9)
    played = decisive_games(new_game("loa"), novice, novice)
    long_games = list(islice((game for game in played if 0 <= len(game.moves) - LOA_MOVES <= 5), games))
    reviews, steps = zip(*map(review_in_steps, long_games), strict=True)
    slowest = max(map(sum, steps))
    same = sum(review(game) == found for game, found in zip(long_games, reviews, strict=True))
    explained = sum(found.key_move is not None for found in reviews)
    yield "Lines of Action: key move named", f"{explained} of {games}", verdict("all", explained == games)
    yield "the same review twice", f"{same} of {games}", verdict("all", same == games)
    yield "CPU seconds for 60 to 65 moves, mean", f"{sum(map(sum, steps)) / games:.1f}", ""
    yield "the slowest", f"{slowest:.1f}", verdict(f"at most {MOST_SECONDS}", slowest <= MOST_SECONDS)
    yield "the longest step", f"{max(map(max, steps)):.1f}", ""


def main(argv: Sequence[str] | None = None) -> None:
    is_quick = parser_for("review", __doc__).parse_args(argv).quick
    for key in ("foxhounds", "julgonu"):
        print_table("Games between novices", solved_game(key, 5 if is_quick else 60))
    print_table("Games between novices", lines_of_action(1 if is_quick else 4))


if __name__ == "__main__":
    main()
