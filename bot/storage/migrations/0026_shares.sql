-- What members have posted with Share. Ids are random, so none is used again after a restored backup.
CREATE TABLE shares (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    message_id INTEGER,  -- NULL until Discord has taken the post
    shared_at INTEGER NOT NULL,
    kind TEXT NOT NULL,
    shown INTEGER NOT NULL,  -- how many moves lead to the position in the post
    match_id INTEGER REFERENCES matches ON DELETE CASCADE,
    -- A line or an imported game is copied, because its owner can change it or let it expire.
    game TEXT,
    variant TEXT,
    rules TEXT,
    start TEXT,
    moves TEXT,
    details TEXT  -- of an imported game, as in `imports`
);
CREATE INDEX shares_by_user ON shares (user_id, shared_at);
CREATE INDEX shares_by_server ON shares (server_id);
CREATE INDEX shares_by_match ON shares (match_id);
