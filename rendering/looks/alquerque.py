"""Alquerque: stones on a grid with diagonals through every other point."""

from bot.rules.alquerque import NEIGHBOURS
from rendering.look import Look
from rendering.pieces import draw_stone
from rendering.surfaces import Points

LOOK = Look(Points(NEIGHBOURS), draw_stone)
