"""Lines of Action, in four forms and under two rule sets."""

from bot.rules.form import RULE_SETS, GameKind, Variant
from bot.rules.loa.four_player import FourPlayer
from bot.rules.loa.parachute import Parachute
from bot.rules.loa.standard import ALONE, BOTH_ALONE, BOTH_CONNECTED, CONNECTED, LinesOfAction
from bot.text import msg, term

TITLE = msg("Lines of Action")
KIND = GameKind(
    key="loa",
    title=TITLE,
    variants={
        "standard": Variant(TITLE, LinesOfAction, "1wwwwww1/b6b/b6b/b6b/b6b/b6b/b6b/1wwwwww1 w"),
        "scrambled-eggs": Variant(
            msg("Scrambled Eggs"), LinesOfAction, "1bwbwbw1/w6b/b6w/w6b/b6w/w6b/b6w/1wbwbwb1 w"
        ),
        "parachute": Variant(msg("Parachute"), Parachute, "8/w6b/b6w/w6b/b6w/w6b/b6w/8 w 6 6"),
        "four-player": Variant(
            msg("Four-player Lines of Action"), FourPlayer, "1WWWWWW1/b6B/b6B/b6B/b6B/b6B/b6B/1wwwwww1 w"
        ),
    },
    piece=term("game piece", "checker"),
    rule_sets=RULE_SETS,
    endings=(CONNECTED, ALONE, BOTH_CONNECTED, BOTH_ALONE),
    placed_names=(term("what is placed", "a white checker"), term("what is placed", "a black checker")),
    surprises={
        "parachute": msg("After each move you may place a checker of your **opponent's colour**, six in all.")
    },
)

__all__ = ["KIND", "FourPlayer", "LinesOfAction", "Parachute"]
