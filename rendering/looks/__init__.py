"""Each game's look, by the game's key."""

from bot.rules import Game
from rendering.look import Look
from rendering.looks import alquerque, foxhounds, julgonu, loa

LOOKS = {
    "julgonu": julgonu.LOOK,
    "alquerque": alquerque.LOOK,
    "loa": loa.LOOK,
    "foxhounds": foxhounds.LOOK,
}


def look_of(game: Game) -> Look:
    return LOOKS[game.form.kind.key]
