"""Which expert plays which game. A game that is not listed gets the plain one."""

from typing import Any

from bot.engine.expert import Expert
from bot.engine.games.alquerque import AlquerqueExpert
from bot.engine.games.foxhounds import FoxAndHoundsExpert
from bot.engine.games.julgonu import JulGonuExpert
from bot.engine.games.loa import LinesOfActionExpert
from bot.rules import Game

EXPERTS: dict[str, Expert[Any]] = {
    "julgonu": JulGonuExpert(),
    "alquerque": AlquerqueExpert(),
    "loa": LinesOfActionExpert(),
    "foxhounds": FoxAndHoundsExpert(),
}


def expert_for(game: Game) -> Expert[Any]:
    return EXPERTS.get(game.form.kind.key) or Expert()
