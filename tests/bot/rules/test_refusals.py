"""The kind and the wording of each refusal."""

import pytest

from bot.rules import AmbiguousMoveError, IllegalMoveError, MoveError, UnreadableMoveError, new_game

JULGONU = new_game("julgonu")
ALQUERQUE = new_game("alquerque", position="bbb2/5/5/5/www2 w")
MUST_CAPTURE = new_game("alquerque", position="5/5/5/2b2/wb2w w")
LOA = new_game("loa")
BLOCKED = new_game("loa", position="6bw/6bb/8/8/8/8/bb6/wb6 w")
CRAMPED = new_game("loa", position="7b/8/8/8/8/w7/8/wb6 w")
PARACHUTE = new_game("loa", "parachute")
PLACING = PARACHUTE.play("a3-c3")
FOX = new_game("foxhounds", position="8/8/8/4b3/3w4/8/8/8 w")
HOUNDS = new_game("foxhounds", position="8/8/8/4b3/3w4/8/8/8 b")

ILLEGAL = [
    (JULGONU, "a1-b2", "A stone steps to the next point along a line: one point, and never diagonally."),
    (JULGONU, "a1-b1", "There is already a stone on b1."),
    (JULGONU, "a2-a3", "There is no stone on a2."),
    (JULGONU, "a4-a3", "The stone on a4 belongs to your opponent."),
    (JULGONU, "a1-a1", "The stone on a1 has to go somewhere else."),
    (JULGONU, "a1-a2-a3", "That move ends on a2: the stone can't go on."),
    (JULGONU, "pass", "You can't pass while you have a move."),
    (JULGONU, "a1-a2 pass", "Your turn ends with a1-a2, so nothing can follow it."),
    (ALQUERQUE, "a1-b1", "There is already a piece on b1."),
    (ALQUERQUE, "b1-c2", "No diagonal line runs through b1."),
    (ALQUERQUE, "a1-a3", "A jump goes over an enemy piece, and there is none on a2."),
    (
        ALQUERQUE,
        "a1-b3",
        "A piece steps to the next point along a marked line, or jumps over an enemy there.",
    ),
    (MUST_CAPTURE, "e1-e2", "You must capture: a1xc1xc3"),
    (MUST_CAPTURE, "a1xc1xe1", "You must capture: a1xc1xc3"),
    (LOA, "b1-b4", "The b-file holds 2 checkers, so b1 moves exactly 2 squares along it."),
    (LOA, "b1-a1", "Rank 1 holds 6 checkers, so b1 moves exactly 6 squares along it."),
    (
        LOA,
        "b1-c2",
        "The diagonal through b1 and c2 holds 2 checkers, so b1 moves exactly 2 squares along it.",
    ),
    (LOA, "b1-c3", "A checker moves in a straight line, and b1 and c3 are not on one."),
    (CRAMPED, "a3-c3", "Rank 3 holds 1 checker, so a3 moves exactly 1 square along it."),
    (CRAMPED, "a1-c1", "a1 can't pass over the enemy checker on b1."),
    (CRAMPED, "a1-a3", "a1 can't land on a3: a checker of its own colour stands there."),
    (BLOCKED, "a1-c3", "None of your checkers can move, so you must pass."),
    (PARACHUTE, "@d4", "Move a checker first. You may place one after that."),
    (PLACING, "@c3", "c3 is taken: choose an empty square."),
    (PLACING, "a5-c5", "Now place a checker on an empty square, like @a1, or keep it with pass."),
    (new_game("loa", "parachute", position="b6b/8/8/8/8/8/8/w6w w"), "@d4", "You hold no checker to place."),
    (new_game("loa", "four-player"), "b8-b6", "The checker on b8 belongs to White 2, and you play White 1."),
    (new_game("foxhounds"), "@b1", "First choose where the Fox starts: a1, c1, e1 or g1."),
    (new_game("foxhounds"), "e1-d2", "First choose where the Fox starts: a1, c1, e1 or g1."),
    (FOX, "d4-f6", "The Fox steps one square diagonally, and never jumps."),
    (FOX, "d4-e5", "e5 is taken, and nothing is captured in this game."),
    (HOUNDS, "e5-e4", "A Hound steps one square diagonally, and never jumps."),
    (HOUNDS, "e5-f6", "A Hound only moves towards rank 1, never back."),
    (new_game("julgonu", position="b3/4/4/ww2 w"), "a1-a2", "The game is over: Black has one stone left."),
]

CANT_READ = "I can't read that as a move. Name the piece's square and where it goes, like a1-a2."
UNREADABLE = [
    (JULGONU, "", CANT_READ),
    (JULGONU, "hello", CANT_READ),
    (JULGONU, "a1-a2 please", CANT_READ),
    (JULGONU, "a1-a2 (or b1-b2)", CANT_READ),
    (JULGONU, "a1-e1", "There is no e1: this board runs from a1 to d4."),
    (JULGONU, "a1-a5", "There is no a5: this board runs from a1 to d4."),
    (LOA, "b0-b3", "There is no b0: this board runs from a1 to h8."),
    (LOA, "b1-b30", "There is no b30: this board runs from a1 to h8."),
    (JULGONU, "b1", "Name both the stone's square and where it goes, like b1-b2."),
    (PLACING, "drop", "I can't read that as a move. One that you can play now is @a1."),
    (JULGONU, "a1-a2" + " " * 6000, "That is far too long to be a move."),
]


def refusal(game, text):
    with pytest.raises(MoveError) as caught:
        game.play(text)
    return type(caught.value), str(caught.value)


@pytest.mark.parametrize(("game", "text", "message"), ILLEGAL, ids=[case[1] for case in ILLEGAL])
def test_illegal(game, text, message):
    assert refusal(game, text) == (IllegalMoveError, message)


@pytest.mark.parametrize(("game", "text", "message"), UNREADABLE, ids=[case[1][:20] for case in UNREADABLE])
def test_unreadable(game, text, message):
    assert refusal(game, text) == (UnreadableMoveError, message)


def test_ambiguous():
    assert refusal(new_game("alquerque", position="5/5/5/1bb2/wb3 w"), "a1xa1") == (
        AmbiguousMoveError,
        "That fits several moves: a1xc1xc3xa1 or a1xc3xc1xa1. Spell one out.",
    )
