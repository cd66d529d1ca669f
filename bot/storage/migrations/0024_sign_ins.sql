-- A ticket from a private link, or the sign-in that it was exchanged for. `digest` is the secret's SHA-256.
CREATE TABLE sign_ins (
    digest TEXT NOT NULL UNIQUE,
    is_ticket INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    server_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    made_at INTEGER NOT NULL,
    expires_at INTEGER NOT NULL
);
CREATE INDEX sign_ins_of_member ON sign_ins (user_id);

-- Other people's matches that a member has opened from Discord, where their permissions were checked.
CREATE TABLE opened_matches (
    user_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    opened_at INTEGER NOT NULL,
    PRIMARY KEY (user_id, match_id)
) WITHOUT ROWID;
