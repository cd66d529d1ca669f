"""A database of one very busy server, written in bulk because playing it out would take hours."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage.files import prepare, read_migrations

SERVER = 1
# The first 100 matches are in a public channel, and all others in the private one after it.
PUBLIC_CHANNEL = 1
FIRST_MEMBER = 10**17
MATCHES_IN_AN_EVENT = 100
_MOVES = " ".join(["b1-b3 h2-f2 c1xa3 a7-c7"] * 10)

# Match i is between two members picked by hashing i, in one of four games. Every third is won by Black.
_FILL = """
INSERT INTO servers (id) VALUES (:server);
WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < :members)
INSERT INTO names SELECT :first + i, :server, 'Member ' || i FROM n;
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < :matches)
INSERT INTO matches (id, server_id, game, variant, rules, clock, rated, started_at, turn_started_at,
                     channel_id, home_id, ended_at, winner, reason, moves, seats_moved)
SELECT i, :server, json_extract('["julgonu", "alquerque", "loa", "foxhounds"]', '$[' || (i / 7 % 4) || ']'),
       'standard', 'house', '3d', 1, i * 60000, i * 60000, :public + (i > 100), NULL, i * 60000 + 30000,
       iif(i % 3, 'white', 'black'), iif(i % 3, 'Black resigned', 'White resigned'), :moves, '01' FROM n;
INSERT INTO seats SELECT id, chair,
       :first + (id + chair * (1 + (id * 2654435761 >> 9) % (:members - 1))) % :members,
       :server, ended_at, 1500, 1500, 0 FROM matches, (SELECT 0 AS chair UNION SELECT 1);
INSERT INTO meetings SELECT s.user_id, :server, o.user_id, s.ended_at, match_id
       FROM seats s JOIN seats o USING (match_id) WHERE s.seat != o.seat ORDER BY 1, 3, 4;
CREATE TEMP VIEW played AS SELECT s.user_id, o.user_id AS opponent_id, game, m.ended_at,
       iif(s.seat, 'black', 'white') AS side, winner = iif(s.seat, 'black', 'white') AS won
       FROM matches m JOIN seats s ON s.match_id = id JOIN seats o ON o.match_id = id AND o.seat != s.seat;
INSERT INTO tallies SELECT user_id, :server, iif(in_all, user_id, opponent_id), game, 'standard', side,
       sum(won), 0, sum(NOT won) FROM played, (SELECT 0 AS in_all UNION SELECT 1) GROUP BY 1, 3, 4, 6;
INSERT INTO ratings SELECT user_id, :server, game, 'standard', 10 + 30 * avg(won), 2, count(*)
       FROM played GROUP BY 1, 3;
INSERT INTO rating_points SELECT user_id, :server, game, 'standard',
       row_number() OVER (PARTITION BY user_id, game ORDER BY ended_at), ended_at, 1500 + won FROM played;
INSERT INTO streaks SELECT user_id, :server, '', 1, 2 FROM names
"""


def fill(path: Path, matches: int, members: int) -> None:
    """Write the matches in database format 1. Opening the file upgrades it."""
    prepare(path, read_migrations()[:1])
    values = {
        "server": SERVER,
        "public": PUBLIC_CHANNEL,
        "first": FIRST_MEMBER,
        "members": members,
        "matches": matches,
        "moves": _MOVES,
    }
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript("PRAGMA journal_mode = OFF; PRAGMA cache_size = -200000")
        with connection:
            for statement in _FILL.split(";\n"):
                connection.execute(statement, values)


def group_into_events(path: Path) -> None:
    """Upgrade a filled database, and give each of its matches to a tournament."""
    prepare(path)
    with closing(sqlite3.connect(path)) as connection, connection:
        statement = "UPDATE matches SET origin = 'tournament', origin_id = id / ? + 1"
        connection.execute(statement, (MATCHES_IN_AN_EVENT,))
