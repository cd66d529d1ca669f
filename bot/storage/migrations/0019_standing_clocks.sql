-- A clock stands while its player has had no board. That replaces the extra turn for a shut channel.

-- Where the mover has had the board, and how many milliseconds into the turn the clock stopped, if it stands.
ALTER TABLE matches ADD COLUMN shown TEXT NOT NULL DEFAULT 'at home';
ALTER TABLE matches ADD COLUMN stands_from INTEGER;

-- A board that is still to be posted has been due since the time in its job.
UPDATE matches INDEXED BY matches_open SET shown = 'not yet', stands_from = (
    SELECT max(0, coalesce(
        CAST(round((julianday(json_extract(payload, '$.since')) - 2440587.5) * 86400000) AS INTEGER)
            - (turn_started_at - given_back),
        0
    ))
    FROM jobs WHERE subject_id = matches.id AND kind = 'board'
)
WHERE ended_at IS NULL AND clock IS NOT NULL
AND id IN (SELECT subject_id FROM jobs WHERE kind = 'board' AND coalesce(json_valid(payload), TRUE));

UPDATE matches INDEXED BY matches_open SET shown = 'nowhere', stands_from = 0
WHERE ended_at IS NULL AND clock IS NOT NULL AND home_lost AND lateness != 'overdue';

-- Any other extra turn has been promised, so it stays as time that was given back.
UPDATE matches INDEXED BY matches_open
SET turn_started_at = turn_started_at + extra_time, given_back = given_back + extra_time
WHERE ended_at IS NULL AND extra_time > 0 AND shown != 'nowhere';

ALTER TABLE matches DROP COLUMN extra_time;

UPDATE jobs SET kind = 'no board' WHERE kind = 'extra turn';
