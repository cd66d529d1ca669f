"""How often the rule on help in live matches touches an innocent game against the computer.

Level 2 stands in for people. A game is touched if the computer would reply as level 1 even once. The running
matches are other games, stopped at a random move, and they stay there throughout.
"""

import argparse
from collections.abc import Callable, Sequence
from random import Random

from bot.engine import choose_move
from bot.engine.live import is_at_live, is_opening, is_reply_near
from bot.rules import GAMES, Game, Side, new_game

MOST_MOVES = 80
OTHERS_IN_SERVER = 20


def played_out(key: str, seed: int) -> Game:
    game = new_game(key)
    while not game.outcome and len(game.moves) < MOST_MOVES:
        game = game.play(choose_move(game, level=2, seed=seed, nodes=200))
    return game


def is_touched(
    game: Game, computer: Side, test: Callable[[Game, Sequence[Game]], bool], running: Sequence[Game]
) -> bool:
    turns = (turn for turn in game.replay() if turn.side is computer and len(turn.legal_moves()) > 1)
    return any(test(turn, running) for turn in turns)


def is_at_others(game: Game, running: Sequence[Game]) -> bool:
    return not is_opening(game) and is_at_live(game, running)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="20 games of each kind, in place of 100")
    count, random = 20 if parser.parse_args().quick else 100, Random(0)
    cases = [(is_reply_near, 1), (is_reply_near, 3), (is_at_others, OTHERS_IN_SERVER)]
    print(
        f"| Game | 1 match of one's own | 3 of one's own | {OTHERS_IN_SERVER} of others' |\n|---|---|---|---|"
    )
    for key, kind in GAMES.items():
        games = [played_out(key, seed) for seed in range(count)]
        touched = [0] * len(cases)
        for index, game in enumerate(games):
            for column, (test, matches) in enumerate(cases):
                others = random.choices(games[:index] + games[index + 1 :], k=matches)
                running = [other.rewind(random.randrange(len(other.moves))) for other in others]
                touched[column] += is_touched(game, Side.of_seat(index), test, running)
        print(f"| {kind.title} | " + " | ".join(f"{each / count:.0%}" for each in touched) + " |")


if __name__ == "__main__":
    main()
