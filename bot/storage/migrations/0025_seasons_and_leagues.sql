CREATE TABLE seasons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    name TEXT NOT NULL,
    created_at INTEGER NOT NULL,
    ended_at INTEGER,
    announcements INTEGER NOT NULL DEFAULT 0,  -- how often its champion has been announced
    announced_champions TEXT  -- a JSON list of its players' ids, once the end is announced
);
CREATE INDEX seasons_by_server ON seasons (server_id);

-- A member's one row in a season. It holds their scores together even after they erase their data.
CREATE TABLE season_players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    season INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    has_title INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX season_players_by_season ON season_players (season, user_id);
CREATE INDEX season_players_by_user ON season_players (user_id);

-- Where each entrant came in a season's finished tournament. It is written anew after every correction.
CREATE TABLE season_places (
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- the entrant's
    player INTEGER NOT NULL REFERENCES season_players ON DELETE CASCADE,
    place INTEGER,  -- NULL if they score nothing
    sharers INTEGER,  -- how many share its points
    has_move INTEGER,  -- whether a move was played in one of their matches
    PRIMARY KEY (tournament, number)
) WITHOUT ROWID;
CREATE INDEX season_places_by_player ON season_places (player);

ALTER TABLE tournaments ADD COLUMN season INTEGER REFERENCES seasons ON DELETE SET NULL;
CREATE INDEX tournaments_by_season ON tournaments (season);
ALTER TABLE tournaments ADD COLUMN pace TEXT;
ALTER TABLE tournaments ADD COLUMN next_round_at INTEGER;  -- with a pace
ALTER TABLE tournaments ADD COLUMN cards_retired INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN announced_leavers TEXT NOT NULL DEFAULT '[]';  -- entrants' numbers
ALTER TABLE tournaments ADD COLUMN started_at INTEGER;
UPDATE tournaments SET started_at = coalesce(
    (SELECT min(m.started_at) FROM tournament_games g JOIN matches m ON m.id = g.match_id
     WHERE g.tournament = tournaments.id), starts_at, created_at)
WHERE rounds;

-- Each series that still goes on becomes a season, with the id of its open tournament.
INSERT INTO seasons (id, server_id, name, created_at)
SELECT id, server_id, name, created_at FROM tournaments WHERE repeat IS NOT NULL AND status = 'open';
UPDATE tournaments SET season = coalesce((SELECT id FROM seasons WHERE id = tournaments.id), (
    SELECT min(open.id) FROM tournaments open
    WHERE open.status = 'open' AND open.id > tournaments.id
    AND (open.server_id, open.channel_id, open.name, open.game, open.repeat)
        = (tournaments.server_id, tournaments.channel_id, tournaments.name, tournaments.game, tournaments.repeat)
    -- The first of a series has no `series_starts_at`. Without `starts_at`, it began when a referee said.
    AND iif(coalesce(tournaments.series_starts_at, tournaments.starts_at) IS NULL,
            abs(open.series_starts_at - tournaments.started_at) < 60000,
            open.series_starts_at = coalesce(tournaments.series_starts_at, tournaments.starts_at))))
WHERE repeat IS NOT NULL;

INSERT OR IGNORE INTO jobs (subject_id, kind, due_at, version, server_id)
SELECT id, 'tournament places', created_at, version, server_id FROM tournaments
WHERE season IS NOT NULL AND status = 'finished'
UNION ALL
SELECT id, 'tournament reminder', starts_at - 900000, version, server_id FROM tournaments
WHERE status = 'open' AND starts_at IS NOT NULL;
