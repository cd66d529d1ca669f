-- Since when the bot has been unable to post in the tournament's channel.
ALTER TABLE tournaments ADD COLUMN waiting_since INTEGER;
-- How many of its results a referee has changed, and after how many of them its table was last posted.
ALTER TABLE tournaments ADD COLUMN corrections INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN announced_corrections INTEGER NOT NULL DEFAULT 0;
-- A tournament that is over keeps the rules by which its places and titles were given.
ALTER TABLE tournaments ADD COLUMN has_old_scoring INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET has_old_scoring = TRUE WHERE status IN ('finished', 'cancelled');

-- After a no-show in a quick Swiss, an entrant is not paired until they join again.
ALTER TABLE tournament_entrants ADD COLUMN is_absent INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournament_entrants ADD COLUMN rejoined_in INTEGER NOT NULL DEFAULT 0;  -- a round
UPDATE tournament_entrants SET rejoined_in = (SELECT round FROM tournaments WHERE id = tournament);

-- What a referee's act does to tournaments, if anything.
ALTER TABLE referee_acts ADD COLUMN effect TEXT;

-- Who went through from each of a knockout's ties that is over, and why.
CREATE TABLE tournament_ties (
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    round INTEGER NOT NULL,
    board INTEGER NOT NULL,
    winner INTEGER,  -- an entrant's number, or NULL if nobody went through
    reason TEXT NOT NULL,
    PRIMARY KEY (tournament, round, board)
) WITHOUT ROWID;

-- Until now that was not stored. The next round or the title shows who went through, and the results why.
INSERT INTO tournament_ties
WITH legs AS (
    SELECT g.*, t.status, g.round = t.rounds AS is_final, g.round = t.round AS is_latest, t.game,
        min(white, coalesce(black, white)) AS higher, max(white, coalesce(black, white)) AS lower,
        m.ended_at, m.void, m.ending,
        CASE WHEN m.void THEN NULL WHEN m.winner = 'white' THEN white WHEN m.winner = 'black' THEN black END
            AS won_by,
        iif(json_valid(m.move_times), json_array_length(m.move_times), 0) AS moves,
        m.ending = 'out-of-time' AND NOT instr(m.seats_moved, m.ending_seat) AS is_no_show
    FROM tournaments t JOIN tournament_games g ON g.tournament = t.id LEFT JOIN matches m ON m.id = g.match_id
    WHERE t.format = 'knockout'
), ties AS (
    SELECT tournament, round, board, higher, lower, status, is_final, is_latest, count(*) AS legs,
        total(won_by = higher) - total(won_by = lower) AS lead,
        total(void) AS voids, total(ending = 'cancelled') AS cancellations, total(is_no_show) AS no_shows,
        max(iif(ending = 'withdrawn', won_by, NULL)) AS stayed,
        iif(game = 'foxhounds', min(iif(won_by = lower, moves, NULL)) - min(iif(won_by = higher, moves, NULL)), 0)
            AS quicker_by
    FROM legs GROUP BY tournament, round, board HAVING NOT max(match_id IS NOT NULL AND ended_at IS NULL)
), known AS (
    SELECT ties.*,
        CASE WHEN lead > 0 THEN higher WHEN lead < 0 THEN lower
             ELSE coalesce(stayed, iif(quicker_by < 0, lower, higher)) END AS by_results,
        (SELECT number FROM tournament_entrants e
         WHERE e.tournament = ties.tournament AND number IN (higher, lower) AND iif(is_final, has_title, EXISTS (
             SELECT 1 FROM tournament_games g
             WHERE g.tournament = e.tournament AND g.round > ties.round AND number IN (white, black))))
            AS went_through,
        (SELECT iif(count(*) = 1, max(number), NULL) FROM tournament_entrants e
         WHERE e.tournament = ties.tournament AND number IN (higher, lower) AND departure IS NULL) AS remaining
    FROM ties
), reasons AS (
    SELECT known.*, CASE
        WHEN higher = lower THEN 'bye'
        WHEN cancellations OR (status = 'cancelled' AND is_latest AND legs = 1 AND NOT lead) THEN 'cancelled'
        WHEN NOT lead AND went_through = remaining AND (legs = 1 OR went_through != by_results) THEN 'withdrawal'
        WHEN went_through != by_results AND NOT is_final THEN 'stands'
        WHEN stayed THEN 'withdrawal'
        WHEN lead THEN iif(no_shows = legs, 'no-show', 'score')
        WHEN legs = 1 AND NOT is_final THEN 'stands'
        WHEN voids THEN 'void'
        WHEN quicker_by THEN 'fewer moves'
        ELSE 'higher seed' END AS reason
    FROM known
    -- These are still to be replayed.
    WHERE NOT (status = 'running' AND is_latest AND legs = 1 AND NOT lead AND higher != lower)
)
SELECT tournament, round, board,
    CASE WHEN reason = 'cancelled' THEN NULL
         WHEN reason = 'void' AND is_final THEN went_through
         ELSE coalesce(went_through, by_results) END,
    reason
FROM reasons;

-- A suspension now withdraws its member at once.
DELETE FROM tournament_entrants WHERE (tournament, user_id) IN (
    SELECT id, user_id FROM tournaments JOIN unranked_members USING (server_id) WHERE status = 'open');
UPDATE tournament_entrants SET departure = 'suspended' WHERE departure IS NULL AND (tournament, user_id) IN (
    SELECT id, user_id FROM tournaments JOIN unranked_members USING (server_id) WHERE status = 'running');

INSERT OR IGNORE INTO jobs (subject_id, kind, due_at, version, server_id)
SELECT id, 'tournament channel', created_at, version, server_id FROM tournaments
WHERE status IN ('open', 'running');
