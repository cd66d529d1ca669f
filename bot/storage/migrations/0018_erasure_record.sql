-- The erasures that this database has been through, each by a keyed hash of the member's id.
CREATE TABLE past_erasures (
    hash TEXT PRIMARY KEY,
    key TEXT NOT NULL,
    at INTEGER NOT NULL
) WITHOUT ROWID;

-- Earlier releases left it to the host to compact a large file after an erasure.
INSERT INTO facts (name, value)
SELECT 'compaction owed', 'yes' WHERE EXISTS (SELECT 1 FROM seats WHERE user_id = -1);
