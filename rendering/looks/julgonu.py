"""Jul-Gonu: stones on a plain grid."""

from bot.rules.julgonu import RAYS
from rendering.look import Look
from rendering.pieces import draw_stone
from rendering.surfaces import Points

LOOK = Look(Points({point: [line[0] for line in lines] for point, lines in RAYS.items()}), draw_stone)
