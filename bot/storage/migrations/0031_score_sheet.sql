-- The moves that a match's newest board stands for, as JSON. They become its line of the score sheet.
ALTER TABLE matches ADD COLUMN board_line TEXT;
