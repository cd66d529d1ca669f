-- Times are milliseconds since 1970. Server 0 is a DM; user 0 is the computer, and -1 a deleted player.
-- No user id is a rowid: a deleted rowid can live on in the inner pages of its table.

CREATE TABLE servers (
    id INTEGER PRIMARY KEY,
    channels TEXT NOT NULL DEFAULT '[]',
    threads INTEGER NOT NULL DEFAULT 1,
    clock TEXT NOT NULL DEFAULT '3d'
);

CREATE TABLE names (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    PRIMARY KEY (user_id, server_id)
) WITHOUT ROWID;

CREATE TABLE preferences (
    user_id INTEGER PRIMARY KEY,
    text_board INTEGER NOT NULL,
    theme TEXT NOT NULL,
    own_side_below INTEGER NOT NULL,
    confirm_moves INTEGER NOT NULL,
    dm_notices INTEGER NOT NULL,
    takes_challenges INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE blocks (
    user_id INTEGER NOT NULL,
    blocked_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, blocked_id)
) WITHOUT ROWID;

-- Ids that controls carry are never used twice, so an old button cannot reach a new row.
CREATE TABLE challenges (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    rules TEXT NOT NULL,
    clock TEXT,
    rated INTEGER NOT NULL,
    side TEXT,
    created_at INTEGER NOT NULL,
    status TEXT NOT NULL,
    card_channel_id INTEGER,
    card_id INTEGER,
    rematch_of INTEGER
);
CREATE INDEX challenges_by_rematch ON challenges (rematch_of) WHERE rematch_of IS NOT NULL;

CREATE TABLE chairs (
    challenge_id INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    number INTEGER NOT NULL,
    user_id INTEGER,
    reserved INTEGER NOT NULL,
    taken INTEGER NOT NULL,
    PRIMARY KEY (challenge_id, number)
) WITHOUT ROWID;
CREATE INDEX chairs_by_user ON chairs (user_id);

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    rules TEXT NOT NULL,
    clock TEXT,
    rated INTEGER NOT NULL,
    level INTEGER,
    started_at INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    card_id INTEGER,
    home_id INTEGER,
    board_id INTEGER,
    home_lost INTEGER NOT NULL DEFAULT 0,
    version INTEGER NOT NULL DEFAULT 0,
    step INTEGER NOT NULL DEFAULT 0,
    seat INTEGER NOT NULL DEFAULT 0,
    seats_moved TEXT NOT NULL DEFAULT '',  -- one digit for each
    turn_started_at INTEGER NOT NULL,
    lateness TEXT NOT NULL DEFAULT 'in time',
    offers TEXT NOT NULL DEFAULT '[]',  -- JSON: [kind, number, step, agreed, keeps, open] for each
    played INTEGER NOT NULL DEFAULT 0,
    undone TEXT NOT NULL DEFAULT '',
    ended_at INTEGER,
    winner TEXT,
    reason TEXT,
    void INTEGER NOT NULL DEFAULT 0,
    moves TEXT NOT NULL DEFAULT ''  -- in notation, split by spaces
);
CREATE INDEX matches_by_end ON matches (server_id, ended_at);
CREATE INDEX matches_by_game ON matches (server_id, game, ended_at) WHERE ended_at IS NOT NULL;
CREATE INDEX matches_by_home ON matches (home_id);

-- server_id and ended_at repeat the match's, so that one index gives a member's history in order.
CREATE TABLE seats (
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    ended_at INTEGER,
    rating_before INTEGER,
    rating_after INTEGER,
    provisional INTEGER,
    PRIMARY KEY (match_id, seat)
) WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id, server_id, ended_at, match_id);

-- Who has finished which match against whom, both ways round, so that two members' history is one range.
CREATE TABLE meetings (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    opponent_id INTEGER NOT NULL,
    ended_at INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, server_id, opponent_id, ended_at, match_id)
) WITHOUT ROWID;

CREATE TABLE ratings (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (user_id, server_id, game, variant)
) WITHOUT ROWID;
CREATE INDEX ratings_by_rank ON ratings (server_id, game, variant, mu DESC);

-- The rating after each number of games, for the chart.
CREATE TABLE rating_points (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    games INTEGER NOT NULL,
    at INTEGER NOT NULL,
    rating INTEGER NOT NULL,
    PRIMARY KEY (user_id, server_id, game, variant, games)
) WITHOUT ROWID;

-- Running totals, so that statistics cost the same after any number of matches.
-- A row whose opponent_id is its own user_id counts all opponents.
CREATE TABLE tallies (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    opponent_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    side TEXT NOT NULL,
    wins INTEGER NOT NULL,
    draws INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    PRIMARY KEY (user_id, server_id, opponent_id, game, variant, side)
) WITHOUT ROWID;

-- game is '' for the streak over all games.
CREATE TABLE streaks (
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game TEXT NOT NULL,
    current INTEGER NOT NULL,
    best INTEGER NOT NULL,
    PRIMARY KEY (user_id, server_id, game)
) WITHOUT ROWID;

CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    game TEXT NOT NULL,
    variant TEXT NOT NULL,
    rules TEXT NOT NULL,
    start TEXT NOT NULL,
    caption TEXT NOT NULL,
    moves TEXT NOT NULL
);
CREATE INDEX imports_by_user ON imports (user_id);

CREATE TABLE jobs (
    subject_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    due_at INTEGER NOT NULL,
    version INTEGER NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (subject_id, kind)
) WITHOUT ROWID;
CREATE INDEX jobs_by_time ON jobs (due_at);

-- The latest changes and heartbeats. The last row says when the bot was last up, and an
-- interaction that is delivered again finds its id here.
CREATE TABLE activity (
    number INTEGER PRIMARY KEY,
    interaction_id INTEGER UNIQUE,
    at INTEGER NOT NULL
);
CREATE TRIGGER activity_stays_short AFTER INSERT ON activity BEGIN
    DELETE FROM activity WHERE number <= new.number - 50000;
END;

CREATE TABLE facts (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
) WITHOUT ROWID;
