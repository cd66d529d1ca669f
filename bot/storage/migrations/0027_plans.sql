-- Planned replies. Ids are random, so they say nothing about other members' plans.
CREATE TABLE plans (
    id INTEGER PRIMARY KEY,
    match_id INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    moves TEXT NOT NULL  -- from the match's start to the last reply
);
CREATE INDEX plans_by_match ON plans (match_id);
CREATE INDEX plans_by_user ON plans (user_id);
