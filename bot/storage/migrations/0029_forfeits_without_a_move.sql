-- A match that was lost without a move no longer counts in totals or streaks.
CREATE TEMP TABLE forfeits AS
SELECT s.user_id, m.server_id, o.user_id AS opponent_id, m.game, m.variant,
    iif(s.seat % 2 = 0, 'white', 'black') AS side, m.winner
FROM matches m CROSS JOIN seats s ON s.match_id = m.id CROSS JOIN seats o ON o.match_id = m.id
WHERE m.winner IS NOT NULL AND NOT m.void AND m.level IS NULL AND m.start IS NULL
-- After four moves everyone has moved, so only shorter matches need their seats read.
AND length(m.moves) - length(replace(m.moves, ' ', '')) < 3
AND EXISTS (
    SELECT 1 FROM seats loser WHERE loser.match_id = m.id
    AND m.winner != iif(loser.seat % 2 = 0, 'white', 'black') AND NOT instr(m.seats_moved, loser.seat))
-- The row in which a player is their own opponent counts all opponents.
AND (o.seat = s.seat OR o.seat % 2 != s.seat % 2) AND +s.user_id > 0 AND +o.user_id > 0;

UPDATE tallies SET wins = max(0, wins - f.won), losses = max(0, losses - f.lost)
FROM (
    SELECT user_id, server_id, opponent_id, game, variant, side,
        sum(side = winner) AS won, sum(side != winner) AS lost
    FROM forfeits GROUP BY user_id, server_id, opponent_id, game, variant, side) f
WHERE (tallies.user_id, tallies.server_id, tallies.opponent_id, tallies.game, tallies.variant, tallies.side)
    = (f.user_id, f.server_id, f.opponent_id, f.game, f.variant, f.side);

DELETE FROM tallies WHERE wins + draws + losses = 0
AND (user_id, server_id) IN (SELECT user_id, server_id FROM forfeits);

-- Streaks are counted again in the background, as after a correction.
INSERT OR IGNORE INTO streaks_to_recount (user_id, server_id) SELECT DISTINCT user_id, server_id FROM forfeits;
INSERT OR IGNORE INTO jobs (subject_id, kind, due_at, version, server_id)
SELECT DISTINCT server_id, 'recalculation', 0, 0, server_id FROM forfeits;

DROP TABLE forfeits;
