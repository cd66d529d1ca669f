"""The words and buttons beside a running match. `seat` is the reader's, or None for a watcher."""

from collections.abc import Iterator

from bot.live import addresses
from bot.matches.clocks.turn_clock import Lateness, Shown
from bot.matches.computer.fair_play import HELD_BACK
from bot.matches.model import endings
from bot.matches.model.match import Match, Offer, OfferKind
from bot.matches.model.turns import start_of_last_turn
from bot.matches.names import name_of
from bot.matches.plans.model import can_plan
from bot.matches.plans.wording import describe_run
from bot.rules import Game, Side
from bot.rules.wording import describe_move, draw_warning
from bot.text import Message, facts, msg, plural, term, verbatim
from bot.text.escaping import visible
from web.requests import Action, Answer, Open, Tap
from web.views import Button


def title(match: Match) -> Message:
    form = match.form
    return facts(
        form.title if form.rules == form.kind.rule_sets[0] else form.full_title,
        msg("match #{number}", number=match.id),
        msg("rated") if match.terms.rated else None,
        msg("level {level}", level=match.terms.level) if match.is_against_computer else None,
    )


def status(match: Match, game: Game, seat: int | None) -> Message:
    if match.is_computers_turn:
        return msg("The computer is thinking…")
    if seat != match.seat:
        return msg("It is {player}'s turn.", player=name_of(match.mover, visible))
    if piece := game.piece_to_place:
        return msg("Your turn: choose where to place {piece}.", piece=piece)
    return msg("Your turn: you must capture.") if game.must_capture else msg("It is your turn.")


def last_move(game: Game) -> Message | None:
    if not game.moves:
        return None
    before, move = game.positions[-2], game.moves[-1]
    placed = before.placing_side() if move.is_placement else None
    return describe_move(game.form, verbatim(game.form.seat_name(before.seat)), move, placed)


def notes(match: Match, game: Game, seat: int | None) -> Iterator[Message | None]:
    turn, mover = match.turn, name_of(match.mover, visible)
    if seat is None:
        yield msg("You are watching this match.")
    if match.last_step.undone:
        yield msg("Taken back: **{moves}**.", moves=", ".join(match.last_step.undone))
    first = len(match.moves) - match.last_step.played
    # The board marks only the latest turn, and planned replies come together with the move before them.
    if not match.is_against_computer and len({each.seat for each in game.positions[first:-1]}) > 1:
        yield describe_run(match)
    if match.last_step.held_back:
        yield HELD_BACK
    yield draw_warning(game)
    if turn.lateness is Lateness.OVERDUE:
        yield msg("{player} is out of time, but can still move until the win is claimed.", player=mover)
    elif turn.shown is Shown.NOWHERE:
        yield msg("The clock is stopped until {player} has seen the board.", player=mover)
    elif any(not pause.is_over for pause in turn.pauses):
        yield msg("{player} is on vacation, so their clock is paused.", player=mover)
    elif turn.first_move_limit:
        yield msg("The clock shows the time that is left for a first move.")
    for offer in match.offers:
        if offer.open:
            yield _describe_offer(match, offer, seat)


def about_plans(match: Match, user_id: int, planned: int) -> Message | None:
    """Tell a player who waits in a slow match that they can plan replies, or how many lines they have."""
    if not can_plan(match, user_id) or match.waits_on(user_id):
        return None
    if not planned:
        return msg("While you wait, you can plan your replies: tap **Explore**.")
    return plural(
        "You have planned {count} line, which **Explore** shows.",
        "You have planned {count} lines, which **Explore** shows.",
        planned,
    )


def declined_offer(before: Match, match: Match, seat: int | None) -> Message | None:
    """Say so if an offer that the reader had agreed to has been turned down."""
    for offer in before.offers:
        if (
            offer.open
            and seat in offer.agreed
            and match.step == before.step
            and not match.open_offer(offer.kind)
        ):
            return msg("The offer was declined.")
    return None


def buttons(match: Match, game: Game, seat: int | None) -> Iterator[Button]:
    def tap(label: str, action: Action, question: str | None = None, *, is_main: bool = False) -> Button:
        is_grave = action in ("resign", "abort")
        return Button(label, Tap(type=action, step=match.step), question, is_main, is_grave)

    explore = Button(msg("Explore"), Open(address=addresses.of_exploration(match.id)))
    if seat is None:
        yield explore
        return
    # One offer is answered at a time, so that Accept can mean only one thing.
    if offer := next((each for each in match.offers if each.open and seat not in each.agreed), None):
        label = msg("Accept the draw") if offer.kind is OfferKind.DRAW else msg("Accept the takeback")
        yield Button(label, Answer(offer=offer.number, accept=True), is_main=True)
        yield Button(msg("Decline"), Answer(offer=offer.number, accept=False))
        return
    if Side.of_seat(seat) is not game.side and match.turn.lateness is Lateness.OVERDUE:
        yield tap(msg("Claim win"), "claim", is_main=True)
        if match.policy.more_time:
            yield tap(msg("Give more time"), "give-time")
    if match.is_against_computer:
        yield tap(msg("Hint"), "hint")
    else:
        yield tap(term("button", "Draw"), "draw", msg("Offer a draw?"))
    if match.policy.takebacks and start_of_last_turn(game, seat) is not None:
        yield tap(msg("Undo"), "takeback")
    yield explore
    if match.can_abort:
        yield tap(msg("Abort"), "abort", msg("Abort this match? It ends with no result."))
    elif match.form.seats > 2:
        yield tap(msg("Resign"), "resign", msg("Resign this match? It is a loss for your team."))
    else:
        yield tap(msg("Resign"), "resign", msg("Resign this match? It is a loss for you."))


def _describe_offer(match: Match, offer: Offer, seat: int | None) -> Message:
    player = name_of(match.players[offer.seat], visible)
    is_draw = offer.kind is OfferKind.DRAW
    if seat == offer.seat:
        return msg("You have offered a draw.") if is_draw else msg("You have asked for a takeback.")
    if seat in offer.agreed:
        return msg("You have accepted {player}'s offer. It waits for the others.", player=player)
    if not is_draw:
        return msg(
            "{player} asks to take back {moves}.", player=player, moves=", ".join(match.moves[offer.keeps :])
        )
    if endings.resigning_aborts(match):
        return msg("{player} offers to stop, with no result.", player=player)
    return msg("{player} offers a draw.", player=player)
