CREATE INDEX matches_by_event ON matches (origin_id, ended_at)
WHERE origin = 'tournament' AND ended_at IS NOT NULL;
