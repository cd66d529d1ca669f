"""Tournaments that are played out in memory, with seeded results and withdrawals."""

from dataclasses import replace
from datetime import UTC, datetime

from bot.rules import find_form
from bot.tournaments.event import Event
from bot.tournaments.model import Departure, Entrant, Format, Outcome, Status, Tournament
from bot.tournaments.standings import Table, standings, winners
from bot.tournaments.steps import is_step_due, next_step, rounds_for

OUTCOMES = [*[Outcome.WHITE, Outcome.BLACK] * 4, Outcome.DRAW, Outcome.DRAW, Outcome.VOID]


def begin(kind, size, game="julgonu", clock="10m", rounds=None):
    tournament = Tournament(
        server_id=9,
        channel_id=5,
        name="Cup",
        format=Format(kind),
        form=find_form(game),
        clock=clock,
        rounds_asked=rounds,
        created_at=datetime(2026, 1, 1, tzinfo=UTC),
        status=Status.RUNNING,
    )
    entrants = tuple(Entrant(number, 1000 + number, f"P{number}") for number in range(1, size + 1))
    return Event(replace(tournament, rounds=rounds_for(tournament, size)), entrants)


def table(event):
    return Table(event, standings(event))


def advance(event, refusals=()):
    """Take every step that is due."""
    while is_step_due(event, event.tournament.created_at):
        step = next_step(event, refusals)
        in_order = sorted(
            (*event.pairings, *step.pairings), key=lambda each: (each.round, each.board, each.leg)
        )
        event = Event(
            replace(event.tournament, round=step.round),
            event.entrants,
            tuple(in_order),
            {**event.decisions, **dict(step.decisions)},
        )
        if step.ends:
            titled = winners(table(event))
            entrants = tuple(each._replace(has_title=each.number in titled) for each in event.entrants)
            event = replace(
                event, tournament=replace(event.tournament, status=Status.FINISHED), entrants=entrants
            )
    return event


def decide(event, outcome_of):
    pairings = (
        each._replace(outcome=outcome_of(each), moves=20) if each.is_running else each
        for each in event.pairings
    )
    return replace(event, pairings=tuple(pairings))


def withdraw(event, number):
    left = (
        each._replace(departure=Departure.OWN_CHOICE) if each.number == number else each
        for each in event.entrants
    )
    return replace(event, entrants=tuple(left))


def play_out(event, chance, leaving=0.0):
    """Return the finished tournament, and the last round of each entrant who withdrew."""
    last_rounds = {}
    while (event := advance(event)).tournament.status is Status.RUNNING:
        event = decide(event, lambda pairing: chance.choice(OUTCOMES))
        for number in event.active:
            if chance.random() < leaving:
                event, last_rounds[number] = withdraw(event, number), event.tournament.round
    return event, last_rounds
