"""The board of a match: the shared one, and a member's private copy."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from bot.matches import names
from bot.matches.clocks.turn_clock import Lateness
from bot.matches.computer.fair_play import HELD_BACK
from bot.matches.model.match import Match, OfferKind
from bot.matches.model.turns import start_of_last_turn
from bot.matches.plans.model import can_plan
from bot.matches.plans.wording import describe_run
from bot.people.model import Preferences
from bot.people.service import People
from bot.rules import Game, wording
from bot.rules.squares import square_name
from bot.services import Services
from bot.text import Message, facts, lines, msg, sentences, small, term
from bot.text.escaping import for_message
from bot.text.markup import mention
from cogs.framework.components import MOST_ROWS, Button, LiveButton, Row, in_rows
from cogs.framework.post import Post, link, shorten
from cogs.presenter import notices
from cogs.presenter.clock_lines import clock_lines
from cogs.shared import live_buttons, move_controls, phrases
from cogs.shared.controls import (
    ABORT,
    BOARD,
    DRAW,
    HINT,
    PICK,
    RESIGN,
    RULES,
    TAKEBACK,
    explore_button,
    match_source,
)
from cogs.shared.pictures import board_picture, board_text

# Any more make the last row wrap on a phone, which `Explore` is not worth on a shared board.
_BUTTONS_BESIDE_RESIGN = 3
_LONGEST_OCCASION = 30
# Plans that meet can play more turns at once than a message has room to tell in sentences.
_MOST_TURNS_TOLD = 6
# A player who needs this theme can't read the others, whereas anyone can read this one.
_ACCESSIBLE_THEME = "contrast"
RESTORED_WARNING = msg(
    "⚠️ I was restored from a backup, so later moves in this match may be lost. "
    "This is the true board, and its turn starts afresh."
)
_WHAT_COUNTS = msg("Only a win without hints or takebacks counts in `/stats`.")
_NO_REMINDER = msg("No reminder will come. If the move is late, tap any button.")


async def shared_board(match: Match, game: Game, preferences: Preferences, notify: list[int]) -> Post:
    """Build the shared board. If the match is over, mention the players in `notify`."""
    ending, turns = phrases.ending_to_draw(match), _turns_to_mark(match, game)
    picture = await board_picture(game, preferences, ending=ending, turns=turns)
    return Post(shared_text(match, game, preferences, notify), _controls(match, game), [picture])


def shared_text(match: Match, game: Game, preferences: Preferences, notify: list[int]) -> Message:
    return lines(
        _summary(match, game),
        phrases.match_is_over(notify) if match.result else _whose_turn(match, game),
        board_text(game, preferences, phrases.ending_to_draw(match), turns=_turns_to_mark(match, game)),
    )


async def shared_preferences(services: Services, match: Match) -> Preferences:
    """Return how a match's shared board is drawn: as its readers prefer, in the language of its place."""
    language = await services.languages.of_channel(match.server_id, match.place.channel_id)
    return replace(await _readers_preferences(services.people, match), language=language)


async def own_board(
    services: Services,
    match: Match,
    viewer: int,
    news: Message | None = None,
    *,
    remote: bool,
    has_live_board: bool,
) -> Post:
    """Build a board for one viewer under a line of news, with only the controls that they can use.

    A `remote` player, in the bot's DM, also gets any takeback request, which they would not see otherwise.
    """
    game, preferences = await services.games.of(match), await services.people.preferences(viewer)
    board_id = (await services.announcements.board_ids([match])).get(match.id)
    ending, side = phrases.ending_to_draw(match), match.side_of(viewer)
    turns = _turns_to_mark(match, game)
    text = lines(
        news,
        _summary(match, game),
        None if match.result else _whose_turn(match, game),
        msg("A draw is on offer.") if match.open_offer(OfferKind.DRAW) else None,
        board_text(game, preferences, ending, turns=turns),
        small(link(msg("Go to the shared board"), phrases.link_to(match, board_id))),
    )
    if match.result:
        rows = in_rows([*notices.result_buttons(match), _live_or_explore(match)])
    else:
        refresh = Button(msg("Refresh"), BOARD.id(match.id))
        rows = _controls(match, game, viewer) if side else [[refresh, _live_or_explore(match)]]
    if match.turn.lateness is Lateness.OVERDUE and not match.result and side is game.side.other:
        rows.insert(0, notices.overdue_buttons(match))
    offer = match.open_offer(OfferKind.TAKEBACK)
    if remote and offer and viewer in match.yet_to_agree(offer) and len(rows) < MOST_ROWS:
        asked = notices.offer_notice(match, offer)
        text, rows = lines(text, asked.text), [*asked.rows, *rows]
    # `Live board` has taken the place of `Explore`, which is the way to plan replies in chat.
    if has_live_board and can_plan(match, viewer) and len(rows) < MOST_ROWS:
        rows.insert(-1, [explore_button(match_source(match.id), len(match.moves))])
    return Post(text, rows, [await board_picture(game, preferences, side, ending=ending, turns=turns)])


def pick_in(match: Match) -> move_controls.Pick:
    """Tie the move controls to this match's present position."""
    return partial(PICK.id, match.id, match.step)


async def _readers_preferences(people: People, match: Match) -> Preferences:
    """Return the preferences of the member who reads the board next. Every player reads the last board."""
    readers = [player.id for player in (match.mover, *match.players) if player.is_member]
    if not match.result:
        return await people.preferences(readers[0]) if readers else Preferences()
    everyones = [await people.preferences(reader) for reader in dict.fromkeys(readers)]
    usual = Preferences()
    themes = [each.theme for each in everyones if each.theme != usual.theme]
    theme = _ACCESSIBLE_THEME if _ACCESSIBLE_THEME in themes else next(iter(themes), usual.theme)
    return replace(usual, theme=theme, text_board=any(each.text_board for each in everyones))


def _summary(match: Match, game: Game) -> Message:
    return lines(
        phrases.heading(match),
        small(facts(_occasion(match), names.line_up(match), _level_or_rules(match))),
        _last_step(match, game),
        HELD_BACK if match.last_step.held_back else None,
        phrases.result_line(match, match.result) if match.result else None,
        phrases.rating_lines(match) if match.result else None,
    )


def _occasion(match: Match) -> str | None:
    """Name the match's tournament, if it has one."""
    return for_message(shorten(match.origin_name, _LONGEST_OCCASION)) if match.origin_name else None


def _level_or_rules(match: Match) -> str | None:
    """Name the computer's level. On a board that has no Rules button, name that command."""
    if match.is_against_computer:
        return msg("level {level}", level=match.terms.level)
    return None if match.result or _has_rules_button(match) else f"`/{match.form.kind.key} rules`"


def _has_rules_button(match: Match) -> bool:
    # In a conversation, only whoever has installed the app has its commands.
    return match.is_against_computer or match.is_in_conversation


def _last_step(match: Match, game: Game) -> Message:
    if match.last_step.undone:
        return msg("Taken back: **{moves}**.", moves=", ".join(match.last_step.undone))
    new = _new_turns(match, game)
    if len(new) > _MOST_TURNS_TOLD:
        return describe_run(match)
    told = sentences(*(_describe_turn(match, game, *turn) for turn in new))
    if match.last_step.played > 1:
        return facts(msg("Moves {first:,} to {last:,}", first=new[0][1][0] + 1, last=len(match.moves)), told)
    return facts(msg("Move {number:,}", number=len(match.moves)), told) if new else told


def _new_turns(match: Match, game: Game) -> list[tuple[int, list[int]]]:
    """List the turns that the board before this one did not show, each as a seat and its moves' indexes."""
    new = range(len(game.moves) - match.last_step.played, len(game.moves))
    return [(seat, list(indexes)) for seat, indexes in groupby(new, lambda index: game.positions[index].seat)]


def _turns_to_mark(match: Match, game: Game) -> int:
    count = len(_new_turns(match, game))
    return count if 0 < count <= _MOST_TURNS_TOLD else 1


def _describe_turn(match: Match, game: Game, seat: int, indexes: list[int]) -> Message:
    """Say what one seat did in the moves at these indexes."""
    player = names.player_at(match, seat)
    moves = [game.moves[index] for index in indexes]
    placed = next((game.positions[i].placing_side() for i in indexes if game.moves[i].is_placement), None)
    piece = wording.placed_piece(match.form, placed)
    opens_turn = indexes[0] == 0 or game.positions[indexes[0] - 1].seat != seat
    if opens_turn and moves[0].is_pass:
        return msg("{player} had no move, and had to **pass**.", player=player)
    match moves:
        case [move, second] if second.is_pass:
            return msg("{player} played **{move}**, and chose to **pass**.", player=player, move=move)
        case [move, second] if second.is_placement:
            return msg(
                "{player} played **{move}**, and placed {piece} on **{square}**.",
                player=player,
                move=move,
                piece=piece,
                square=square_name(second.path[0]),
            )
        case [first, move] if first.is_placement:
            return msg(
                "{player} placed {piece} on **{square}**, and played **{move}**.",
                player=player,
                piece=piece,
                square=square_name(first.path[0]),
                move=move,
            )
    return sentences(*(wording.describe_move(match.form, player, move, placed) for move in moves))


def _whose_turn(match: Match, game: Game) -> Message:
    if match.is_computers_turn:
        return msg("The computer is thinking…")
    player, prompt = mention(match.mover.id), wording.prompt(game)
    if game.is_mid_turn:
        turn = msg("{player}, still your turn: {prompt}.", player=player, prompt=prompt)
    else:
        seat = match.form.seat_name(match.seat)
        turn = msg("{player}, your turn as **{seat}**: {prompt}.", player=player, seat=seat, prompt=prompt)
    no_reminder = small(_NO_REMINDER) if match.is_in_conversation and match.deadline else None
    is_first_try = match.is_against_computer and not match.has_everyone_moved and not match.terms.start
    what_counts = small(_WHAT_COUNTS) if is_first_try else None
    return lines(turn, wording.draw_warning(game), clock_lines(match), no_reminder, what_counts)


def _live_or_explore(match: Match, *, has_room: bool = True) -> LiveButton:
    explore = explore_button(match_source(match.id), len(match.moves))
    return LiveButton(live_buttons.MATCH.id(match.id), explore if has_room else None)


def _controls(match: Match, game: Game, viewer: int | None = None) -> list[Row]:
    """Build the controls that this viewer can use, or without one, those that any player can."""
    if match.result:
        return notices.result_rows(match)
    seats = [
        seat for seat, player in enumerate(match.players) if player.is_member and viewer in (None, player.id)
    ]
    rows = move_controls.first_choice(game, pick_in(match)) if match.seat in seats else []
    # Each button keeps its place for the whole match, so that a tap from habit does no harm.
    actions: list[Button | LiveButton] = []
    if match.is_against_computer:
        actions.append(Button(msg("Hint"), HINT.id(match.id, match.step)))
    else:
        actions.append(Button(term("button", "Draw"), DRAW.id(match.id, match.step)))
    if match.policy.takebacks:
        has_moved = any(start_of_last_turn(game, seat) is not None for seat in seats)
        actions.append(Button(msg("Undo"), TAKEBACK.id(match.id, match.step), enabled=has_moved))
    if _has_rules_button(match):
        actions.append(Button(msg("Rules"), RULES.id(match.form.kind.key, 0)))
    has_room = viewer is not None or len(actions) < _BUTTONS_BESIDE_RESIGN
    actions.append(_live_or_explore(match, has_room=has_room))
    if match.can_abort:
        actions.append(Button(msg("Abort"), ABORT.id(match.id, False)))
    else:
        actions.append(Button(msg("Resign"), RESIGN.id(match.id, False)))
    return [*rows, actions]
