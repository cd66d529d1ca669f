-- The channels in which something was played, and who could see each when the bot last looked.
CREATE TABLE channels (
    id INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    parent_id INTEGER,  -- for a thread, the channel that holds it
    audience TEXT  -- JSON, with roles but no members. NULL for a public thread, or if it is not known
);
CREATE INDEX channels_by_server ON channels (server_id, parent_id);

-- For a finished match that started in a public thread, the channel that holds it.
ALTER TABLE matches ADD COLUMN parent_id INTEGER;

-- A page of history merges the latest matches of each game in each channel that its reader sees.
DROP INDEX matches_by_game;
CREATE INDEX matches_by_channel ON matches (server_id, coalesce(parent_id, channel_id), game, ended_at)
WHERE ended_at IS NOT NULL;
