"""The five rules, judged after every step.

Who may see a channel comes from SimCord, and who is a referee from the world. What members were shown is read
from the messages. The services are asked only what is stored, and never what they would allow.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import timedelta
from itertools import count
from typing import Any, NamedTuple

from bot.engine import Reviewer
from bot.people.model import COMPUTER, Actor, Rights
from bot.referee.model import ActKind
from bot.rules import Game
from bot.tournaments.model import Reason
from bot.workers import Workers
from tests.support import internals
from tests.support.club import controls

MOST_OPEN = 8
_MISSING = re.compile(r"There is no match #(\d+)")
# A tournament's label has a number too, and a rematch's number says nothing about it.
_NOT_A_MATCH = re.compile(rf"{_MISSING.pattern}|#\d+ Cup|<#\d+>|begun already: it is match #\d+")
_ON_TIME = ("out-of-time", "never-moved")


class Step(NamedTuple):
    """Who acted and where. It is empty for what moderators or time did."""

    member: Any = None
    channel: Any = None
    suggestions: Sequence[str] = ()


class Oracle:
    def __init__(self, world, monkeypatch):
        self.world, self.env = world, world.env
        self.matches, self.events = {}, {}
        # How often each check had something to judge, so that a walk can show that it was not empty.
        self.judged = Counter()
        self._admin = Actor(1, "", world.server.id, rights=Rights(is_administrator=True))
        self._services, self._changed = None, set()
        self._messages, self._homes, self._fair_homes = {}, defaultdict(set), defaultdict(set)
        self._shown_turns, self._suspended, self._acts = set(), set(), set()
        self._referee_role = self._results_id = None
        self._searched = _watch_the_computer(monkeypatch)

    def member(self, user_id):
        return next((each for each in self.world.members if each.id == user_id), None)

    def is_referee(self, member):
        return bool(self.world.roles[member.id] & {self.world.managers.id, self._referee_role})

    def live_matches(self):
        return [each for each in self.matches.values() if not each.result and not each.is_against_computer]

    def game_of(self, match):
        game = Game.begin(match.form, match.form.parse_position(match.terms.start))
        for move in match.moves:
            game = game.play(move)
        return game

    async def judge(self, step):
        """Check what a step has changed, and return the messages that are new or edited."""
        matches, events, known = dict(self.matches), dict(self.events), set(self._messages)
        with internals.as_the_bot(self.env):
            acts = await self._read_stored()
            now = self._services.transactions.now()
        messages = self._changed_messages()
        posted = [each for each in messages if each.id not in known]
        self._who_sees(step, messages)
        self._nothing_is_posted_out_of_sight(step, posted, matches)
        self._who_acts(step, matches, events, acts)
        self._when_a_clock_runs(
            matches, [each for each in messages if each.components or each in posted], now
        )
        self._why_someone_went_through(step, events)
        self._when_the_computer_helps(step, matches)
        return messages

    def check_move_was_taken(self, before, answer):
        """A legal move is never refused for the sake of fair play, or any game could get stuck."""
        allowed = ("no longer in the server", "can't post in the channel", "Confirm", "There is no match")
        text = _text_of(answer) if answer else ""
        was_taken = self.matches[before.id].step > before.step
        assert was_taken or any(each in text for each in allowed), f"When the computer helps: refused: {text}"

    # Who sees.

    def _who_sees(self, step, messages):
        for text in step.suggestions:
            self._check_reader(step.member, text)
        for message in messages:
            text = _text_of(message)
            for name, data in internals.text_files_of(self.env, message).items():
                rows = re.findall(rb"\n(\d+),", data) if name == "parlour-results.csv" else []
                text += "".join(f" #{int(each)}" for each in rows)
            for member in self.world.members:
                if message.visible_to(member.id) and internals.can_view(self.env, member, message.channel_id):
                    self._check_reader(member, text, None if message.is_ephemeral else message.channel_id)
            if (missing := _MISSING.search(text)) and step.member and step.channel.guild:
                match = self.matches.get(int(missing[1]))
                self.judged["refused a look"] += 1
                assert not (match and self._surely_sees(step.member, match)), (
                    f"Who sees: lost history: {text}"
                )

    def _check_reader(self, member, text, posted_in=None):
        numbers = {int(each) for each in re.findall(r"#(\d+)", _NOT_A_MATCH.sub("", text))}
        named = [self.matches[each] for each in numbers if each in self.matches]
        for match in named:
            self.judged["showed a match"] += 1
            is_at_home = posted_in in self._homes[match.id]
            assert is_at_home or self._may_see(member, match), f"Who sees: {member.name} read: {text}"
        names = set(re.findall(r"Cup\d+x", text)) - {match.origin_name for match in named}
        for name in names:
            series = [each for each in self.events.values() if each.tournament.name == name]
            self.judged["showed a tournament"] += 1
            seen = any(self._may_see_event(member, each) for each in series)
            assert seen or not series, f"Who sees: {member.name} read: {text}"

    def _may_see(self, member, match):
        event = self.events.get(match.origin.id) if match.origin.kind == "tournament" else None
        return (
            match.has_player(member.id)
            or any(self.world.can_see(member, each) for each in (match.place.channel_id, match.place.home_id))
            or bool(event and event.entrant_for(member.id))
        )

    def _surely_sees(self, member, match):
        """The bot can't know who is in a private thread, so those are left out."""
        place = match.place
        channels = {place.channel_id, None if place.has_thread else place.home_id} - {None}
        return match.server_id == self.world.server.id and (
            match.has_player(member.id)
            or all(each != self.world.secret.id and self.world.can_see(member, each) for each in channels)
        )

    def _may_see_event(self, member, event):
        return bool(event.entrant_for(member.id)) or self.world.can_see(member, event.tournament.channel_id)

    def _nothing_is_posted_out_of_sight(self, step, posted, before):
        """Only a match or a tournament that is under way may post where the member who acted can't see."""
        if member := step.member:
            own = [each for each in before.values() if self._may_see(member, each)]
            allowed = {self._results_id, *(home for match in own for home in self._homes[match.id])}
            for event in self.events.values():
                if event.entrant_for(member.id) or self.is_referee(member):
                    allowed |= {home for each in event.pairings for home in self._homes[each.match_id]}
                    allowed.add(event.tournament.channel_id)
            in_server = {each.id for each in internals.all_channels(self.env) if each.guild_id}
            for message in posted:
                if message.channel_id in in_server - allowed:
                    assert self.world.can_see(member, message.channel_id), (
                        f"Who sees: posted {message.content}"
                    )
            for match in self._started_since(before):
                assert self.world.can_see(member, match.place.channel_id), f"Who sees: started #{match.id}"

    # Who acts.

    def _who_acts(self, step, matches, events, acts):
        member = step.member
        is_referee = bool(member and step.channel.guild and self.is_referee(member))
        for act in acts:
            self.judged["a referee acted"] += 1
            assert is_referee, f"Who acts: no referee did {act}"
            if act.kind is ActKind.SUSPEND:
                self._suspended.add(act.member_id)
            elif act.kind is ActKind.REINSTATE:
                self._suspended.discard(act.member_id)
        if member is None:
            return
        if not is_referee:
            made = [self.events[each].tournament for each in self.events.keys() - events.keys()]
            assert not [each for each in made if each.made_by], "Who acts: no referee made that tournament"
        for before in matches.values():
            match = self.matches.get(before.id, before)
            if len(match.moves) > len(before.moves):
                self.judged["a move"] += 1
                assert before.mover.id in (member.id, COMPUTER), f"Who acts: moved for another in #{match.id}"
                assert self.world.is_present(member) or not match.server_id, "Who sees: played after leaving"
            if _outcome(match) != _outcome(before) and not is_referee:
                is_own = before.has_player(member.id) and not before.result
                assert is_own or match.origin.kind == "tournament", f"Who acts: decided #{match.id}"
        for match in self._started_since(matches):
            for player in match.players:
                opened = [m for m in self.matches.values() if m.has_player(player.id) and not m.result]
                opened = [m for m in opened if m.server_id == match.server_id]
                assert not player.is_member or len(opened) <= MOST_OPEN, "Who acts: too many matches are open"
                assert not match.server_id or player.id not in self._suspended, (
                    "Who acts: played while suspended"
                )

    def _started_since(self, before):
        """The new matches that a member started, which a tournament's are not."""
        new = (self.matches[each] for each in self.matches.keys() - before.keys())
        return [each for each in new if each.origin.kind != "tournament"]

    # When a clock runs.

    def _when_a_clock_runs(self, matches, messages, now):
        """A turn's clock stands until its player has had the board."""
        boards = [each for each in messages if each.attachments]
        for match in self.matches.values():
            before, mover = matches.get(match.id, match), self.member(match.mover.id)
            if match.clock is None or before.result or mover is None:
                continue
            # The bot can't tell when moderators take a player out of a home that they could see before.
            place = match.place
            self._fair_homes[match.id] |= {place.channel_id, place.has_thread and place.home_id}
            players = [self.member(each.id) for each in match.players]
            if all(self.world.can_see(each, place.home_id) for each in players if each):
                self._fair_homes[match.id].add(place.home_id)
            for board in boards:
                is_there = board.channel_id in self._fair_homes[match.id] or self.world.can_see(
                    mover, board.channel_id
                )
                # The last board comes with the result, too late for the turn that it ends.
                is_in_time = not match.result or (board.components and "won" not in board.content)
                is_of_match = re.search(rf"#{match.id}\b", board.content)
                if is_there and is_in_time and is_of_match and board.visible_to(mover.id):
                    self._shown_turns.add((match.id, match.step))
            if (match.id, match.step) in self._shown_turns:
                self.judged["a loss on time"] += bool(match.result and match.result.code in _ON_TIME)
            elif match.result:
                assert match.result.code not in _ON_TIME, f"When a clock runs: #{match.id} was lost unseen"
            else:
                self.judged["an unseen turn"] += 1
                used = match.turn.used(now)
                assert used < timedelta(seconds=10), f"When a clock runs: #{match.id} ran unseen for {used}"

    # Why someone went through.

    def _why_someone_went_through(self, step, events):
        for number, event in self.events.items():
            moves = sum(len(self.matches[each.match_id].moves) for each in event.pairings if each.match_id)
            assert moves or not event.winners, "Why someone went through: a title without a move"
            for slot, (winner, reason) in event.decisions.items():
                self.judged["a decided tie"] += 1
                assert self._is_reason_true(event, slot, winner, reason), (
                    f"Why someone went through: {winner} by {reason} in {event.ties[slot]}"
                )
                earlier = events[number].decisions.get(slot) if number in events else None
                is_ruling = step.member and self.is_referee(step.member)
                assert is_ruling or earlier in (None, (winner, reason)), (
                    "Why someone went through: it flipped"
                )

    def _is_reason_true(self, event, slot, winner, reason):
        tie = event.ties[slot]
        legs = [(each, self.matches[each.match_id].result) for each in tie if each.match_id]
        codes = {result.code for _, result in legs if result}
        wins = Counter(
            each.white if result.winner == "white" else each.black
            for each, result in legs
            if result and result.winner
        )
        lead = 2 * wins[winner] - wins.total()
        has_left = any(event.by_number[each].departure for each in tie[0].players)
        if winner not in (None, *tie[0].players) or not all(result for _, result in legs):
            return False
        return {
            Reason.BYE: not legs,
            Reason.SCORE: lead > 0 and "withdrawn" not in codes,
            Reason.NO_SHOW: bool(codes & {*_ON_TIME}),
            Reason.WITHDRAWAL: has_left,
            Reason.DISQUALIFICATION: has_left,
            Reason.FEWER_MOVES: lead == 0 and wins.total() > 0 and "withdrawn" not in codes,
            Reason.HIGHER_SEED: lead == 0 and winner == min(tie[0].players) and "cancelled" not in codes,
            Reason.VOID: any(result.void for _, result in legs),
            Reason.CANCELLED: winner is None and not event.tournament.is_current,
            Reason.STANDS: "corrected" in codes,
        }[reason]

    # When the computer helps.

    def _when_the_computer_helps(self, step, matches):
        searched, self._searched[:] = list(self._searched), []
        self.judged["a search"] += len(searched)
        for match in self.matches.values():
            assert not match.is_computers_turn, f"When the computer helps: #{match.id} is stuck"
        if step.member and searched:
            own = [each for each in self.live_matches() if each.has_player(step.member.id) and each.moves]
            live = {(each.form, self.game_of(each).position) for each in own}
            for game in searched:
                is_help = (game.form, game.position) in live and len(game.legal_moves()) > 1
                assert not is_help, f"When the computer helps: it searched {game.position}"

    # Reading the facts.

    async def _read_stored(self):
        """Read the matches and tournaments again, and return the referees' new acts, the oldest first."""
        services = self.env.bot.services
        if services is not self._services:
            self._services, self._changed = services, set(self.matches)
            services.watchers.watch(lambda event: self._changed.add(event.match_id))
        stale = self._changed | {each.id for each in self.matches.values() if not each.result}
        self._changed = set()
        for number in count(max(self.matches, default=0) + 1):
            if number not in stale and await services.matches.get(number) is None:
                break
            stale.add(number)
        for number in sorted(stale):
            if match := await services.matches.get(number):
                self.matches[number] = match
                self._homes[number] |= {match.place.channel_id, match.place.home_id} - {None}
            else:
                self.matches.pop(number, None)
        # A tournament whose card could not be posted leaves a gap in the numbers.
        for number in range(1, max(self.events, default=0) + 3):
            if event := await services.tournament_lookup.get(number):
                self.events[number] = event
        self._referee_role = await services.referees.role(self.world.server.id)
        self._results_id = (await services.lobby.settings(self.world.server.id)).results_channel_id
        latest = (await services.refereeing.page_of_log(self._admin, 0, 5)).acts
        new = [each for each in reversed(latest) if each.id not in self._acts]
        self._acts |= {each.id for each in new}
        return new

    def _changed_messages(self):
        changed = []
        for message in internals.all_messages(self.env):
            state = (message.content, list(message.components), list(message.attachments))
            if self._messages.get(message.id) != state:
                self._messages[message.id] = state
                changed.append(message)
        return changed


def _text_of(message):
    """A message's words, with those on its controls."""
    shown = [each for control in controls(message) for each in (control, *control.get("options", ()))]
    return "\n".join(
        [message.content, *(each.get(key, "") for each in shown for key in ("label", "description"))]
    )


def _outcome(match):
    return match.result and (match.result.winner, match.result.void)


def _watch_the_computer(monkeypatch):
    """Return a list that collects each game which the computer searches above level 1, or reviews."""
    searched, think, review = [], Workers.think, Reviewer.__init__

    def watched_think(self, search_for, seconds):
        game, level, *_ = (*getattr(search_for(seconds), "args", ()), None, None)
        if isinstance(game, Game) and not (type(level) is int and level == 1):
            searched.append(game)
        return think(self, search_for, seconds)

    def watched_review(self, game, *others):
        searched.extend(game.rewind(moves) for moves in range(len(game.moves)))
        review(self, game, *others)

    monkeypatch.setattr(Workers, "think", watched_think)
    monkeypatch.setattr(Reviewer, "__init__", watched_review)
    return searched
