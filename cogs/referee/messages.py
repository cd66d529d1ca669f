"""What is said about a referee's act: the question before it, the notice to the players, and the log."""

from collections.abc import Mapping
from datetime import timedelta

from bot.matches import names
from bot.matches.model.match import Match
from bot.people.model import DELETED
from bot.referee.export import ExportPart
from bot.referee.log import Notice
from bot.referee.model import Act, ActKind, Effect, HiddenAct, LogPage, Verdict
from bot.text import Message, bold, facts, first_to_fit, lines, msg, plural, sentences, small, transform
from bot.text.escaping import for_message
from bot.text.markup import date_and_time, mention, mentions, relative_time
from cogs.framework.components import Button, confirmation
from cogs.framework.control_ids import Control
from cogs.framework.post import MAX_TEXT, Post, Upload, shorten, shortened
from cogs.shared import phrases

CONFIRM_ACT = Control("referee-confirm")  # act
LOG_PAGE = Control("referee-log")  # page
EXPORT_OLDER = Control("referee-export")  # the last match that was exported

# Where this many would not fit in one message, names are shortened, and then reasons.
ACTS_ON_A_PAGE = 4
_LONGEST_SHOWN_REASON = 240

_ONLY_REVERSES = msg(
    "This match lacks the figures to be rated again, because it is from an earlier version or a player "
    "has deleted their data. Only its own rating change is reversed, and it counts as unrated from then on."
)
_EFFECTS: dict[Effect | None, Message] = {
    Effect.PAIRS_AGAIN: msg("Nobody has moved in the next round's tie, so it is paired again."),
    Effect.STANDS: msg("The next round stands, because it has begun. The same player goes through."),
    Effect.WITHDRAWS: msg("They are withdrawn from tournaments, and lose any match running in one."),
    Effect.DISQUALIFIES: msg("They are disqualified from their tournaments, and lose their titles for good."),
}


def duration(amount: timedelta) -> Message:
    days, hours, minutes = (amount // timedelta(**{unit: 1}) for unit in ("days", "hours", "minutes"))
    if days:
        return plural("{count} day", "{count} days", days)
    if hours:
        return plural("{count} hour", "{count} hours", hours)
    return plural("{count} minute", "{count} minutes", minutes)


def result_question(act: Act, match: Match) -> Post:
    assert act.new_result, "the act is about a result"
    new = _verdict(act.new_result, match)
    if match.result:
        question = lines(
            phrases.result_line(match, match.result),
            msg("Change this to **{result}**? The players are told.", result=new),
            _what_follows(act, match),
            _EFFECTS.get(act.effect),
        )
    else:
        question = msg("End this match now with **{result}**? It can't be played on afterwards.", result=new)
    own = msg("This is your own match, so the act will be marked.") if act.is_own else None
    text = lines(phrases.heading(match), names.line_up(match), question, own, _reason(act))
    return Post(text, [confirmation(CONFIRM_ACT.id(act.id))])


def voiding_question(act: Act) -> Post:
    count, member = act.matches_voided or 0, _member(act.member_id)
    if act.effect is Effect.DISQUALIFIES:
        question = plural(
            "Suspend {member}, and **void their {count:,} rated or tournament match**?",
            "Suspend {member}, and **void their {count:,} rated or tournament matches**?",
            count,
            member=member,
        )
    else:
        question = plural(
            "Suspend {member}, and **void their {count:,} rated match**?",
            "Suspend {member}, and **void their {count:,} rated matches**?",
            count,
            member=member,
        )
    text = lines(
        question,
        _EFFECTS.get(act.effect),
        msg("Ratings and statistics are worked out again. Reinstating does not bring the results back."),
        _reason(act),
    )
    return Post(text, [confirmation(CONFIRM_ACT.id(act.id))])


def receipt(act: Act, match: Match | None = None) -> Message:
    note = _ONLY_REVERSES if act.only_reverses else None
    return lines(
        _what_was_done(act, match),
        note,
        _EFFECTS.get(act.effect),
        small(msg("It is in `/referee log`, and I am posting a notice.")),
    )


def time_receipt(match: Match) -> Message:
    assert match.deadline, "only a match with a clock gets time"
    return msg(
        "The move in match #{number} is now due {when}, {date}.",
        number=match.id,
        when=relative_time(match.deadline),
        date=date_and_time(match.deadline),
    )


def notice_post(notice: Notice) -> Post:
    act, match = notice.act, notice.match
    told = [user_id for user_id in notice.players if user_id != act.referee_id]
    unnamed = [user_id for user_id in told if user_id != act.member_id]
    text = lines(
        sentences(msg("⚖️ **Referee:**"), _what_was_done(act, match), _own_mark(act)),
        _reason(act),
        _what_follows(act, match),
        _EFFECTS.get(act.effect),
        small(msg("{players}, this concerns you.", players=mentions(unnamed))) if unnamed else None,
    )
    return Post(text, ping=told)


def log_post(found: LogPage, page: int) -> Post:
    busy = small(msg("Ratings and streaks are still being worked out.")) if found.is_recalculating else None

    def write(escape: names.Escape, room_for_reason: int) -> Message:
        entries = [_log_entry(act, found.matches, escape, room_for_reason) for act in found.acts]
        return lines(bold(msg("Referees' log")), *entries or [msg("There is nothing in it.")], busy)

    whole = write(for_message, _LONGEST_SHOWN_REASON)
    shorter = [write(_short, room) for room in (_LONGEST_SHOWN_REASON, _LONGEST_SHOWN_REASON // 4)]
    text = first_to_fit([whole, *shorter], MAX_TEXT)
    buttons = [
        Button(msg("Newer"), LOG_PAGE.id(max(page - 1, 0)), enabled=page > 0),
        Button(msg("Older"), LOG_PAGE.id(page + 1), enabled=found.has_more),
    ]
    return Post(text, [buttons] if page or found.has_more else [])


def export_post(part: ExportPart) -> Post:
    summary = plural(
        "Here is {count:,} finished match: its result for a spreadsheet, and its game for `/import`.",
        "Here are {count:,} finished matches: results for a spreadsheet, and games for `/import`.",
        part.matches,
    )
    zipped = any(name.endswith(".zip") for name in part.files)
    damaged = plural(
        "{count} match has damaged moves, so only its result is here.",
        "{count} matches have damaged moves, so only their results are here.",
        part.damaged,
    )
    text = lines(
        summary,
        msg("Unzip the games first.") if zipped else None,
        damaged if part.damaged else None,
        msg("There are older matches too.") if part.goes_on_from else None,
    )
    older = [Button(msg("Older matches"), EXPORT_OLDER.id(part.goes_on_from))] if part.goes_on_from else []
    return Post(text, [older], [Upload(name, data) for name, data in part.files.items()])


def _short(name: str) -> str:
    return for_message(shorten(name, 8))


def _log_entry(
    act: Act | HiddenAct, matches: Mapping[int, Match], escape: names.Escape, room_for_reason: int
) -> Message:
    if isinstance(act, HiddenAct):
        hidden = msg("{referee} acted in a channel that you can't see.", referee=_member(act.referee_id))
        return lines(small(date_and_time(act.at)), hidden)
    match = matches.get(act.match_id or 0)
    about = facts(match.form.title, names.versus(match, escape)) if match else None
    return lines(
        small(facts(date_and_time(act.at), about, _own_mark(act))),
        _what_was_done(act, match, escape),
        _reason(act, room_for_reason),
    )


def _what_was_done(act: Act, match: Match | None, escape: names.Escape = for_message) -> Message:
    referee, member = _member(act.referee_id), _member(act.member_id)
    if act.new_result and act.old_result:
        return msg(
            "{referee} changed match #{number} from {old} to **{new}**.",
            referee=referee,
            number=act.match_id,
            old=_verdict(act.old_result, match, escape),
            new=_verdict(act.new_result, match, escape),
        )
    if act.new_result:
        return msg(
            "{referee} ended match #{number} with **{result}**.",
            referee=referee,
            number=act.match_id,
            result=_verdict(act.new_result, match, escape),
        )
    if act.seconds_given:
        return msg(
            "{referee} gave match #{number} more time: **{time}**.",
            referee=referee,
            number=act.match_id,
            time=duration(timedelta(seconds=act.seconds_given)),
        )
    if act.tournament_name is not None:
        details = {"referee": referee, "name": transform(act.tournament_name, for_message)}
        if act.kind is ActKind.EDIT:
            return msg("{referee} **edited** the tournament {name}.", **details)
        if act.kind is ActKind.CANCEL:
            return msg("{referee} **cancelled** the tournament {name}.", **details)
        return msg("{referee} **withdrew** {member} from the tournament {name}.", member=member, **details)
    if act.kind is ActKind.REINSTATE:
        return msg("{referee} **reinstated** {member}.", referee=referee, member=member)
    if act.matches_voided and act.effect is Effect.DISQUALIFIES:
        return plural(
            "{referee} **suspended** {member}, and voided their {count:,} rated or tournament match.",
            "{referee} **suspended** {member}, and voided their {count:,} rated or tournament matches.",
            act.matches_voided,
            referee=referee,
            member=member,
        )
    if act.matches_voided:
        return plural(
            "{referee} **suspended** {member}, and voided their {count:,} rated match.",
            "{referee} **suspended** {member}, and voided their {count:,} rated matches.",
            act.matches_voided,
            referee=referee,
            member=member,
        )
    return msg("{referee} **suspended** {member}.", referee=referee, member=member)


def _what_follows(act: Act, match: Match | None) -> Message | None:
    if act.kind is ActKind.SUSPEND:
        return msg("A suspended member can finish their open matches, but can't start new ones.")
    if act.only_reverses:
        return _ONLY_REVERSES
    if act.old_result and match and match.terms.rated:
        return msg("Ratings and statistics are worked out again, later matches included.")
    return None


def _verdict(verdict: Verdict, match: Match | None, escape: names.Escape = for_message) -> Message:
    """Name a result, and if the match is at hand, its winner and the game's word for their side."""
    if verdict.winner is None:
        return msg("a draw") if verdict is Verdict.DRAW else msg("no result")
    if match is None:
        return msg("a win for White") if verdict is Verdict.WHITE else msg("a win for Black")
    return msg(
        "a win for {winner} ({side})",
        winner=names.team_name(match, verdict.winner, escape),
        side=match.form.kind.side_name(verdict.winner),
    )


def _reason(act: Act, room: int = _LONGEST_SHOWN_REASON) -> Message | None:
    if act.tournament_name is not None:
        return None
    if act.reason is None:
        return msg("> The reason was erased with a member's data.")
    return msg("> {reason}", reason=shortened(transform(act.reason, for_message), room))


def _own_mark(act: Act) -> Message | None:
    if not act.is_own:
        return None
    if act.tournament_name is not None:
        return msg("⚠️ The referee plays in it.")
    if act.member_id == act.referee_id:
        return msg("⚠️ The referee's own case.")
    return msg("⚠️ The referee's own match.")


def _member(user_id: int | None) -> str:
    return msg("Deleted player") if user_id in (None, DELETED) else mention(user_id or 0)
