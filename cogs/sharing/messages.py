"""The public post of each kind of share."""

from dataclasses import replace

from discord import ButtonStyle

from bot.analysis.model import Board
from bot.people.model import Preferences
from bot.records.archive import FoundGame
from bot.records.model import ImportedGame
from bot.sharing.model import Kind, Share
from bot.sharing.service import Moment
from bot.text import Message, bold, facts, lines, msg
from bot.text.markup import mention
from cogs.framework.components import Button
from cogs.framework.control_ids import Control
from cogs.framework.post import Post
from cogs.records.replay_messages import Viewing, replay_step, view
from cogs.review import review_messages
from cogs.shared.pictures import board_picture

OPEN = Control("openshare")  # share

# A post is for everyone, so it is drawn as for someone who has no side in the game.
_BYSTANDER = -2
_MOST_MOVES_LISTED = 12
TAKEN_DOWN = Post(msg("The member who shared this has deleted their data."))


def signed(post: Post, share: Share, sharer_id: int) -> Post:
    """Name the sharer, and offer a copy in place of the post's own controls. A puzzle keeps its button."""
    button = Button(msg("Open my own copy"), OPEN.id(share.id), ButtonStyle.primary)
    rows = post.rows if share.kind is Kind.PUZZLE else [[button]]
    return replace(post, text=lines(_signature(share.kind, mention(sharer_id)), post.text), rows=rows)


def _signature(kind: Kind, member: Message) -> Message:
    match kind:
        case Kind.POSITION:
            return msg("{member} shared a position.", member=member)
        case Kind.GIF:
            return msg("{member} shared a game.", member=member)
        case Kind.MOMENT:
            return msg("{member} shared a key moment.", member=member)
        case Kind.LINE:
            return msg("{member} shared a line.", member=member)
        case Kind.PUZZLE:
            return msg("{member} solved this puzzle. Can you?", member=member)


def viewing_for_all(found: FoundGame) -> Viewing:
    """View a game without what concerns only its importer: the notes on reading the file."""
    game, record = found
    if isinstance(record, ImportedGame):
        record = record._replace(details=record.details._replace(notes=()))
    return view(FoundGame(game, record), _BYSTANDER)


async def position(found: FoundGame, shown: int, preferences: Preferences) -> Post:
    return await replay_step(viewing_for_all(found), preferences, shown)


async def key_moment(moment: Moment, preferences: Preferences) -> Post:
    subject = review_messages.subject_of(moment.found, _BYSTANDER)
    post = await review_messages.turning_point(subject, moment.review, moment.point, preferences)
    return replace(post, text=lines(subject.caption, post.text))


async def line(board: Board, preferences: Preferences) -> Post:
    """Show a line's position, with the last of the moves that led to it from the original game."""
    game, shown = board.game, len(board.game.moves)
    source = msg("match #{number}", number=board.match.id) if board.match else None
    branch = board.line.branch_point
    first = max(branch if branch is not None and branch < shown else 0, shown - _MOST_MOVES_LISTED)
    moves = ", ".join(f"{number + 1}. {game.moves[number]}" for number in range(first, shown))
    text = lines(
        facts(bold(game.form.full_title), source),
        msg("Moves: {moves}", moves=f"… {moves}" if first else moves) if moves else None,
    )
    return Post(text, uploads=[await board_picture(game, preferences)])
