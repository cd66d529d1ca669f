-- Whether the computer made the latest moves as level 1, because its own level would have been help.
ALTER TABLE matches ADD COLUMN held_back INTEGER NOT NULL DEFAULT 0;
