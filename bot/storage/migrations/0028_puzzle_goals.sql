-- Puzzles have goals and ideas, a server can keep its daily puzzle to one game, and it has a streak.

ALTER TABLE puzzle_attempts ADD COLUMN goal TEXT NOT NULL DEFAULT 'win';
ALTER TABLE puzzle_attempts ADD COLUMN idea TEXT NOT NULL DEFAULT 'finish';
ALTER TABLE puzzle_attempts ADD COLUMN pieces INTEGER NOT NULL DEFAULT 0;
DROP INDEX puzzle_attempts_by_user;
CREATE UNIQUE INDEX puzzle_attempts_by_user ON puzzle_attempts (user_id, game, coalesce(day, ''));

ALTER TABLE puzzle_schedules ADD COLUMN game TEXT;

-- The daily puzzles that are out, so that a new collection does not change them.
CREATE TABLE daily_puzzles (
    day TEXT NOT NULL,
    game TEXT NOT NULL,
    puzzle TEXT NOT NULL,  -- as a line of the game's file
    PRIMARY KEY (day, game)
) WITHOUT ROWID;

-- Until now a day's puzzle followed from its ordinal, and from these lists.
WITH released (turn, game, turns, positions) AS (VALUES
(0, 'julgonu', 3, '[
    "1wb1/4/b1w1/3b b", "wbb1/1b1w/1wb1/1w2 w", "1bwb/3b/4/1wb1 b",
    "2b1/1w1b/1w1w/w3 w", "4/b2b/wbb1/3w b", "1wb1/w1w1/1b2/2w1 w",
    "1b2/bw1w/w3/1w2 w", "4/2b1/bb1b/w2w b", "4/bb2/w1bb/ww1w b",
    "1w2/b1bb/1w1b/4 b", "1bw1/4/bwb1/4 b", "wb2/1w2/2ww/b3 w",
    "b3/bw2/b2b/1w2 b", "1wb1/1b2/3w/w2w w", "2b1/b1bw/w3/b3 b",
    "b3/b1b1/w3/1w1b b", "b2b/4/3w/1bw1 b", "wb2/2wb/2bw/2w1 w",
    "wbb1/1wwb/2w1/4 w", "bb1b/1w1w/w1w1/4 w", "2wb/1bw1/bb2/ww2 w",
    "2b1/b3/1wbb/2ww b", "2b1/3b/1b1w/2w1 b", "b1b1/1w1w/b3/4 b",
    "b3/w1bb/4/w1b1 b", "b3/w3/1wbw/1w2 w", "1w1b/bw1w/4/1w2 w",
    "2bw/b1b1/1w2/b3 b", "1wb1/w2b/4/2ww w", "4/w1b1/wbw1/3w w",
    "b3/w1b1/4/wb2 b", "2w1/1b2/wb2/w1bw w", "2b1/2bw/4/1bbw b",
    "b3/4/wbb1/1wwb b", "1bw1/1b2/wb2/1ww1 w", "wwb1/3b/4/w2w w",
    "bw2/w2w/1w1b/4 w", "w1bw/2b1/2b1/1w1w w", "4/b2b/wb1w/1wb1 b",
    "2w1/1b2/b3/2wb b", "2b1/w2w/2b1/2b1 b", "bb1b/ww1w/4/2w1 w",
    "1w1b/b1ww/1w2/4 w", "2wb/bw2/1w1w/4 w", "b2b/wb2/1w1w/2b1 b",
    "bww1/bb2/w3/2w1 w", "b3/1b2/b2b/1w1w b", "2w1/2b1/b1w1/w3 w",
    "3b/1bbw/w1bw/2w1 w", "4/b2b/w1w1/1wb1 b", "2b1/b3/bw2/wwb1 b",
    "1w2/bb1b/3w/4 b", "b3/1w2/2b1/ww1w w", "2wb/bw1b/w2b/4 b",
    "bb1w/b1w1/w1w1/4 w", "3b/2b1/1bbw/2w1 b", "1bw1/b1b1/w3/2w1 w",
    "1w1w/2b1/bw2/4 w", "4/bb2/w3/ww1b b", "4/2b1/b1bb/w1ww b",
    "1b1b/w2w/1w2/2w1 w", "4/b1b1/1w2/b1w1 b", "2b1/b3/2bw/w1b1 b",
    "1w1b/2b1/1w2/2ww w", "bw2/w1wb/3w/4 w", "2b1/b3/wb1b/1w2 b",
    "b1b1/4/w3/1wb1 b", "b1bb/ww1w/1w2/4 w", "1b1b/2w1/1w1b/3b b",
    "4/2bb/bb1w/www1 b", "2bb/1wbw/2w1/w3 w", "2wb/2b1/w3/3w w",
    "3b/4/bbbw/www1 b", "3b/ww2/2b1/1w1w w", "3b/b1w1/wb2/4 b",
    "2w1/bb1b/4/1w2 b", "b1w1/2w1/b3/ww2 w", "2b1/bb2/4/w1wb b",
    "2b1/b3/b2b/1w1w b", "1bbw/bw2/w1w1/4 w", "3b/1bbw/3w/1b1w b",
    "b3/1wb1/1b2/w1wb b", "4/4/bbw1/ww1b b", "4/b1b1/1b1w/w1b1 b",
    "b2w/1bb1/w1b1/2w1 w", "1b1b/w1w1/3w/w3 w", "1wb1/4/2bw/w3 w",
    "1b2/1w2/w1b1/wb2 b", "2bb/1bww/w2w/4 w", "1bw1/w1bb/4/1ww1 w",
    "w1b1/1wbb/2ww/4 w", "1b2/b1ww/w3/3w w", "1b2/wb1b/4/1bw1 b",
    "1w2/3w/b3/wwb1 w", "2wb/w1w1/1b2/2w1 w", "2w1/wb2/2w1/1wbb w",
    "bb2/wwb1/3w/4 w", "1bbb/ww2/2ww/4 w", "3w/bbbw/ww2/4 w",
    "4/1bb1/b2b/w1ww b", "1w2/w1bw/1bb1/w3 w", "b3/wwbw/1w2/4 w",
    "b1b1/w2w/3w/2w1 w", "b2b/4/1b1w/1bw1 b", "4/1w2/1wbw/1b2 w",
    "b3/b2b/w1b1/1w2 b", "1b2/bw1b/bww1/1w2 b", "bw2/w3/1w2/1b1w w",
    "1wb1/3b/2w1/1w2 w", "4/2bb/1w1w/1bw1 b"
]'),
(1, 'alquerque', 3, '[
    "5/3bb/5/b4/2www w", "b4/3w1/2w2/5/4w w", "3bb/2w2/1w2b/5/3w1 b",
    "1b2w/bbb2/5/1w1w1/4w w", "1b2b/b1b1w/4w/3w1/5 b", "4b/w1b1b/5/3w1/1w3 b",
    "5/2b2/3w1/5/1w1ww w", "1b3/5/2w2/5/ww3 w", "3bb/b4/5/wwb1w/1w3 b",
    "1b1w1/bb3/1b3/3w1/1w1w1 b", "b4/b4/1w2b/w4/3w1 b", "5/bbb2/5/w2ww/5 b",
    "1b1b1/1b1b1/1w1b1/w3w/2w1w w", "b1bbb/b1bbb/4w/ww2w/4b b", "3b1/1b2b/3w1/1w3/w4 w",
    "5/3b1/b1b1b/5/3w1 b", "3b1/5/2w2/w3w/w4 w", "2bbw/5/5/1b1w1/3w1 w",
    "3w1/1bbb1/1b1b1/3w1/w2ww w", "w3b/5/1ww2/5/5 w", "2bb1/2bb1/5/1w1ww/1w3 b",
    "5/2b1w/5/2w2/bb1w1 b", "1b3/bbb1b/3w1/4w/www2 w", "4b/2b1b/3w1/w2ww/1b3 b",
    "bb3/2bb1/3b1/www1w/3w1 b", "b3b/2b2/1b3/b4/1w3 b", "2bb1/3bb/1w3/b1w1w/1w1w1 b",
    "4w/2b2/5/2w1w/3w1 w", "5/b1b2/5/1b3/b3w b", "5/b4/5/2ww1/2w2 w",
    "3bb/b3b/3b1/1ww1w/1w1w1 b", "1w1b1/wwbbb/5/w2b1/w4 w", "5/b4/2w2/b3w/1ww2 w",
    "3b1/bwbb1/3b1/1ww1w/4w w", "1b2b/4b/2b2/5/1w3 b", "1w3/b4/5/b2b1/5 b",
    "3b1/5/5/bwwbb/2w1w w", "b4/5/1bb2/5/1w3 b", "1w3/5/3b1/1ww1b/w1w2 w",
    "2b2/2b1w/2b2/5/1w3 b", "3bb/3b1/1b3/5/4w b", "2b2/b1b2/5/2ww1/b4 b",
    "1b3/bbb1b/5/4w/wwww1 w", "5/5/1b3/3w1/1w2w w", "4b/1b1b1/2b2/w3w/1w1w1 b",
    "2b2/b1b2/5/w1ww1/5 b", "3b1/b1wbb/5/5/w1ww1 w", "5/4w/1w3/3w1/b4 w",
    "1w1b1/b2b1/5/b2w1/1w2w w", "5/4w/4w/3w1/2b1w w", "bb3/1bbb1/5/www1w/1w3 b",
    "3b1/4w/5/5/3ww w", "5/5/5/2b1b/w2b1 b", "3b1/1b3/4w/1w3/w1ww1 w",
    "1b2b/bb2b/1w1w1/www2/5 b", "1b3/b1b2/5/2wwb/1ww2 w", "2bb1/b1b1w/bb3/2w2/w4 b",
    "1bb2/5/1b1w1/w3w/5 b", "5/4b/1bb2/5/w4 b", "w4/b2ww/b4/1b3/5 w",
    "4b/2bb1/b4/2www/1w3 b", "1bb2/1bb1w/1b1w1/2www/5 b", "4w/1b3/b2ww/2w2/1ww2 w",
    "4b/4b/2b2/5/3w1 b", "2b2/w4/3b1/b4/5 b", "b1bbb/3bb/b2w1/1w2w/1w1w1 b",
    "1b1b1/b2bb/1w3/1ww1w/2w2 w", "b4/bb3/4b/w1w2/1w1w1 b", "5/5/2w2/5/3wb w",
    "b1b2/4b/bb3/2www/1w1w1 b", "5/5/b4/3b1/w4 b", "w2b1/b2bb/b4/w3w/ww2w w",
    "bb2b/b4/4b/5/3w1 b", "5/2b1b/3w1/4w/4w w", "1b1bb/5/b4/5/1w3 b",
    "1b1b1/b1b2/b4/3b1/1w3 b", "5/2w2/2w2/b4/3w1 w", "1b1b1/2b1b/5/2w1w/3ww w",
    "2wwb/5/4w/2b2/1w2w w", "5/b1bb1/5/w1w1b/1ww2 w", "4b/b2b1/3b1/w3w/2b2 b",
    "5/b4/2w2/2wwb/1b3 w", "3b1/5/2w2/w4/3ww w", "2bbb/3b1/1b1w1/w1ww1/3w1 b",
    "1b3/b3b/1w3/5/4b b", "2b2/5/b4/5/w2b1 b", "5/2w2/b1w2/5/3w1 w",
    "3b1/5/2bbw/5/5 b", "1b1b1/bb2b/b2w1/2www/b2w1 b", "5/2b2/w4/2bb1/5 b",
    "5/1ww2/1w3/5/b4 w", "3w1/1b3/b4/b1w2/1w3 b", "5/5/1b3/b2wb/1ww2 w",
    "1b3/bb1b1/1w3/1w3/w1wwb w", "4b/bb2b/1b3/w1w1w/1w1w1 b", "b4/1b3/5/2w2/4b b",
    "1b3/4b/w4/3ww/1ww2 w"
]'),
(2, 'loa', 2, '[
    "8/1b6/2w2w2/3bb1w1/2www3/2wbwb2/3w2b1/3ww3 w", "8/8/2bbbb2/2bbb2b/6w1/3ww2b/5b2/3wwww1 w",
    "8/1b3b2/w1bb4/2bbwww1/2bb1bw1/3ww1w1/3w4/8 b", "8/8/2bwbb2/3bbb2/2wbb3/b1www2b/8/4w3 w",
    "4w3/4w3/2wb4/2ww4/2bb4/2wb1b2/8/8 b", "2w1w1w1/4w3/w1wbb3/bwwwb3/2b5/bbb5/1b6/8 b",
    "8/2bb4/4b1b1/bw1w1w2/b1bww3/2ww1w2/4b3/1w2w3 w", "3w4/4b3/1w1w4/1wbbbb2/1w1ww2b/2w1w3/8/8 b",
    "8/8/3bb3/3b1bbb/w3bb2/b2wb2b/3w4/2ww1w2 w", "2www3/1w6/2bwb3/2wbbb2/2w1w2b/3b1b1b/2b5/8 w",
    "8/8/2bbb3/b1wb3b/5b1b/3wwb2/2w5/1wwww3 w", "8/5b1b/3wwb1b/2bwwb1b/3wwb2/2w5/6w1/4w3 w",
    "8/7b/1w1bb3/2wwbw1b/3bwb1b/4bwwb/8/5ww1 b", "8/2b5/b1wbbw2/bwwb4/2ww4/b1ww4/8/8 w",
    "6w1/8/3wb3/1ww1bw2/2wwwb2/1wbbw3/bb6/b7 w", "4w3/8/3ww3/b3bb2/2bw1b1b/2wwb3/8/8 b",
    "6w1/8/2wwbw2/2w2b1b/2w2b1b/2www2b/8/3w4 b", "8/8/1w1w4/bbww4/2wwbw2/b1bbbw2/2bb4/2b5 b",
    "8/7w/3bb1ww/2b1bb2/2bwwbw1/2b1w2b/b7/8 b", "8/6wb/3bbb1b/5b2/4bb2/7b/4ww2/2w1w3 b",
    "1ww5/b7/2wb1w2/b1bbb3/b1bwbb2/2wwb3/1w6/8 b", "4ww2/8/2wbww1b/2bbw3/2bwbb1b/3bwb1b/8/5w2 b",
    "1w1w4/8/4w3/2bw1w2/b1bwwb2/2bbwww1/2bb4/8 w", "2www3/1ww1w3/b1w1w3/3bbb2/3bbbw1/3bbw1b/5b2/8 b",
    "8/b3w3/2b3w1/2bbwb2/2bbbw2/3bw3/2w2b2/1w6 b", "1w6/2w2wb1/2wwbb2/2w1bb2/4ww1b/4b3/8/8 b",
    "8/1b6/3w4/b1bb1w1b/2bw1ww1/2wbw1w1/8/3w4 w", "3wb3/8/3bww2/b1b2ww1/bb1wwb2/b3ww2/8/1w3w2 b",
    "8/8/3ww3/b1ww1b2/2wwbb2/b1bb4/1wb2w2/1b1w4 w", "4www1/4w3/7w/2b1wb2/2bbbw2/b1bb1b2/7b/8 b",
    "8/b7/bb6/bbw5/b1bbw3/3www2/4b3/4www1 w", "3b1b2/2b4b/3b1b2/7b/b3ww2/b7/b1w5/1w1wwww1 w",
    "8/8/6bb/4w3/4wbbb/3bww2/1w6/3w4 b", "8/1b2b3/1www1wbb/2ww3b/2ww1bbb/4wb2/8/2ww1w2 w",
    "8/4w3/3www2/4ww1b/3b1w1b/2wbbb2/4bb2/8 b", "8/1bb2b2/b1bbbb2/bww5/8/1w6/b2w1w2/3wwww1 w",
    "8/8/2bb1b2/2wbw2b/1wbw4/b1wbb3/8/4w3 w", "8/b7/bw1b4/b1b5/bw1bw3/bb1w4/6w1/1www4 b",
    "8/8/4wb2/bbwb1b2/1b3w2/2wbw3/2bw4/1w1www2 w", "8/7b/3ww2b/3w1b1b/2b1ww1b/2w1b3/2b5/1www4 w",
    "3bb3/1b2bb1w/2bwbw2/b3ww2/4ww2/b2w4/8/8 b", "8/8/3b4/4bbbb/2w2bw1/3w3b/5w1b/2wwwww1 b",
    "8/4b2b/7b/3wbwbb/3w1w1b/7b/2w4b/1wwww3 w", "8/1b6/3w1b2/1wwwb1b1/2wbbw2/3wb3/3w3b/8 w",
    "8/8/2bbbb2/b1bbbb2/4w1w1/2b1b3/4w3/3wwww1 w", "8/4wb2/3bb1w1/2bwbwbb/4wbw1/6wb/8/5w2 w",
    "8/1b6/3b3b/2bbb3/1w1wwbb1/3wbw2/3w2b1/1ww5 w", "3w4/8/5b1w/3bbwwb/3b1bwb/6w1/8/2w5 b",
    "2w1w3/2b2b2/3wbw2/b1bww3/b1bw1w2/2wbb3/8/8 w", "8/b7/1wbbbw2/3bbb2/2bwwb2/3www2/5b2/3w4 b",
    "8/8/3ww3/2bbb3/2wbb3/1www4/2b5/8 b", "3w4/8/1ww1w2b/1w2bb1b/2wwb1bb/2bw1w2/8/8 w",
    "3w1ww1/5bw1/b1bwbb2/b1bbww2/3b1w2/3w4/b7/8 b", "1wwwwww1/8/8/b1w5/b1bwbb1b/b2b1b1b/8/8 w",
    "8/b7/b3ww2/b1bw1w2/b3ww2/2wb4/b7/3ww3 w", "8/8/2bbbw2/2bbbb2/4ww1b/3ww3/b7/3w1w2 w",
    "8/b7/bw6/b3ww2/b1bbw3/b2wb3/b3b1w1/4ww2 b", "1w1w1w2/8/3bw3/2wwwbbb/1ww2bbb/2ww3b/7b/8 w",
    "8/7b/2ww4/2wbb3/2bbbw2/2bb1w2/5w2/5w2 b", "8/8/2b1w1bb/3wwwb1/4ww2/3bww1w/4bb2/3w4 w",
    "8/b7/1w2w3/2bwbw1b/2bbwb2/1w1b4/8/2w5 w", "1www4/7b/3ww2b/4bb2/2bbwb1b/3bb3/8/8 w",
    "2ww4/8/2www2b/2b5/2w1bb2/1bbbbb2/8/1b6 w", "8/8/3bw3/2bb4/2bwwb2/b3bbw1/8/5w2 b",
    "8/b7/4b3/b2bb3/b1bwb3/2wb4/5w2/1w1www2 b", "1ww5/2b1w3/2wwb3/2bbbw1b/2ww1b2/8/8/8 b",
    "8/8/8/3b1w1b/4bbw1/3bbww1/2bb4/2wwww2 b", "8/7b/2www3/b1bwbw2/2bbwb2/2b1b3/8/3w4 w",
    "1w6/2b1bw2/2bww2b/2w1b2b/2wwb3/2wbb3/2b5/2w5 w", "8/7b/4b2b/2w2b2/2bwbwwb/3wb3/8/3wwww1 b",
    "8/2bb4/2bb4/b2wbwb1/2wwwb2/3bwb2/1w6/2ww1w2 w", "8/2w5/1w6/3bb2b/wwwb3b/2wwb3/3b4/4w3 b",
    "1w1w4/7b/4w2b/3b1b1b/2ww1b1b/2wbww1b/8/2ww4 b", "8/b7/b3w3/bwb5/b4w2/b2w1w2/b7/2wwwww1 b",
    "1w6/6b1/1bbw1wbb/2b1www1/2w1bb2/3wb3/8/8 w", "8/4bb2/3b1w1b/2wbww2/2bb1w1b/3wb3/8/4w1w1 b",
    "8/5ww1/2w1bw2/3bbbw1/2wbbw2/2wbb2b/8/8 b", "2w5/2b1w3/3wwbb1/4b1wb/2wwb1w1/5b1b/7b/8 b",
    "3wwww1/8/4w2b/2wbwb1b/3b1b1b/3ww2b/7b/8 b", "4b3/2b4b/3w3b/3w3b/b4b1b/3ww2b/5w1b/3www2 w",
    "1w6/8/2b1w3/b4w1b/b1bww3/3bw3/b2b4/4w3 w", "8/7b/8/2bb1bb1/2b1bww1/3w1b1b/5w2/2w3w1 b",
    "4www1/5w2/b3ww2/4wb2/b2bw3/b1bwb3/b2b4/6w1 w", "8/8/3bbw2/1bbbwbw1/3bbw2/2ww1ww1/7b/5w2 w",
    "8/8/2ww4/2bb4/b1w1w3/1wbbbw2/2b1b3/8 b", "1w6/b7/b1wbbw2/b1wbbb2/b1wb4/3bw3/8/2w1w3 b",
    "4w3/6w1/4ww2/4bb2/2b1ww2/2b2bw1/5b2/8 w", "2wwww2/8/3ww2b/2ww3b/2b1bb1b/2bbb3/8/8 w",
    "2www3/8/bb2b3/bww2b2/wb1bb3/bw6/b7/8 b", "8/8/4bb2/8/3bw3/1bb1ww2/4b3/1ww1w3 b",
    "8/8/4bw2/3bbbww/3bwwwb/3bbb2/b2ww3/2w5 b", "8/b7/2wwb3/b1bb1b2/b3bb2/b2w4/8/2wwwww1 b",
    "4b3/2b4b/bb1bb3/2ww1w1b/2ww3b/3w4/7b/4www1 w", "8/3w4/3wb3/b4w2/2bbbw2/2bbww2/bb6/4w3 b",
    "8/5ww1/3bw1b1/3bbww1/2wbbb2/8/1w6/8 b", "8/3b4/b1bwb3/2wbw3/2bbw3/b1wb1w2/3b4/8 w",
    "8/4w3/3bb3/3w1w1b/1bbbwb2/3bb1w1/7w/8 b", "8/8/1w1w4/b1www3/1wwb4/bbbb4/8/4w3 b",
    "3ww3/7b/3w2wb/4bbw1/4bwbb/3bbbw1/7b/8 b", "2w5/8/1w2wb2/bwwb4/b1ww1b2/1bbbbw2/1b6/8 w",
    "8/7b/2bbb3/3b1w1b/4bb2/2w1b3/2w5/1wwww3 b", "4w3/5w2/3b1w2/2w1w3/2b1bbb1/2bbww2/5b2/8 w",
    "8/8/3bww2/3wbwbb/b1w1b3/3wb3/8/4ww2 w", "3www2/1bb1w3/1wb5/1bw5/ww1w4/bb1bb3/8/8 w",
    "3w4/8/3b1b1b/3w1w1b/2w1wb1b/3wb2b/3w3b/3w4 b", "2wwww2/4w2b/3ww2b/4wbwb/5b1b/4bw2/6b1/8 w",
    "8/8/4b3/b1wb1b2/2wb1b2/w2bb3/b1w5/2wwww2 b", "8/3b4/2bwbb2/3bbw2/4ww2/b1bwb3/8/8 b",
    "2w5/8/1w1b4/2bbb3/b3wb2/b3b1w1/b3w3/4ww2 b", "4b3/2b2b2/b2bb3/b4b2/3wb3/3bww2/8/2wwww2 b"
]'),
(3, 'foxhounds', 3, '[
    "8/2b5/8/8/1b1b4/2w5/3b4/8 b", "8/b7/8/8/8/4w3/8/b3b1b1 w", "8/6b1/8/8/5b2/6b1/3b1w2/8 b",
    "8/8/8/8/5b2/6b1/3b3w/2b5 b", "3b3b/8/1b1b4/6w1/8/8/8/8 w", "3b1b2/6b1/8/2b1w3/8/8/8/8 w",
    "8/8/5b2/8/5w2/8/8/b1b3b1 w", "8/8/8/b7/5b1b/6w1/5b2/8 b", "8/8/8/8/5b1b/b5w1/5b2/8 b",
    "8/8/5b2/2b5/1b6/8/3b4/2w5 b", "8/8/8/8/5b1b/4b1w1/5b2/8 b", "3b1b2/b7/8/2w1b3/8/8/8/8 w",
    "8/8/8/4b3/1b1b4/2w5/3b4/8 b", "8/8/8/8/7b/4b1b1/3b1w2/8 b", "8/8/8/8/5w2/b7/5b2/b5b1 w",
    "8/8/8/8/5b2/4b1b1/8/4w1b1 b", "8/4b3/8/4b1b1/8/6w1/5b2/8 b", "8/8/8/8/3b4/6b1/3b3w/2b5 b",
    "8/8/8/2b5/1b5b/8/3b4/w7 b", "8/8/8/6b1/5b2/b3b1w1/8/8 b", "8/8/8/8/3b4/2b1b3/8/2b1w3 b",
    "8/8/1b6/8/1b1b4/w3b3/8/8 b", "8/8/5b2/6b1/1b6/8/5b2/6w1 b", "8/8/8/8/3b4/2b1b3/8/2w1b3 b",
    "8/8/8/b7/3b4/8/3b1b2/2w5 b", "8/8/8/b1b5/3b4/w1b5/8/8 b", "8/8/8/6b1/7b/6w1/3b1b2/8 b",
    "8/8/7b/4b3/1b6/8/5b2/6w1 b", "8/8/8/2b5/8/2b1b3/7b/2w5 b", "8/8/1b6/8/3b3b/6b1/8/6w1 b",
    "8/8/1b6/4b3/1b6/2w5/3b4/8 b", "7b/8/8/8/3w4/8/8/b1b3b1 w", "8/8/8/8/1b1b4/2b5/7b/2w5 b",
    "8/8/5b2/8/3w4/8/8/2b1b1b1 w", "8/8/8/4b3/5b1b/6w1/5b2/8 b", "8/4b3/8/8/1b5b/4b3/7w/8 b",
    "3b1b2/2b5/8/2w1b3/8/8/8/8 w", "8/6b1/8/8/3b4/6b1/3b1w2/8 b", "8/8/8/b7/3b1b2/w7/3b4/8 b",
    "8/8/8/8/8/2b1b1b1/7b/4w3 b", "8/8/5b2/2b5/3b4/2w5/3b4/8 b", "8/8/8/b7/8/4b1b1/5w2/4b3 b",
    "8/8/8/8/8/2b1b1b1/5w2/2b5 b", "8/8/8/2b5/5b2/4b3/3b1w2/8 b", "8/8/5b2/b7/3b4/2w5/3b4/8 b",
    "3b1b2/8/3b4/6w1/5b2/8/8/8 w", "8/8/8/8/1b1b4/2w3b1/3b4/8 b", "8/8/8/4b3/1b6/8/3b3b/w7 b",
    "5b1b/2b5/8/2b1w3/8/8/8/8 w", "8/8/8/6b1/1b1b4/2w5/3b4/8 b", "8/8/8/4b3/1b6/8/3b3b/2w5 b",
    "8/8/8/2b5/7b/4b3/3b1w2/8 b", "8/8/8/2b5/1b5b/2w5/3b4/8 b", "8/8/8/2b5/1b6/w7/3b3b/8 b",
    "8/8/8/8/1b1b3b/2w1b3/8/8 b", "8/b7/7b/8/5b2/6w1/5b2/8 b", "8/8/5b2/8/5b2/6w1/5b2/2b5 b",
    "8/8/3b4/8/5b2/2b1b3/7w/8 b", "8/8/8/8/1b1b3b/4b3/8/w7 b", "8/8/8/4b3/1b6/w7/3b3b/8 b",
    "8/6b1/8/8/1b1b4/2w5/3b4/8 b", "8/8/8/b7/3b4/8/3b3b/w7 b", "8/8/7b/8/5b2/4b3/1b6/6w1 b",
    "8/8/5b2/2b5/8/w1b1b3/8/8 b", "5b1b/8/1b1b4/6w1/8/8/8/8 w"
]')
), days (day, ordinal) AS (
    SELECT day, CAST(julianday(day) - julianday('0001-01-01') AS INTEGER) + 1 FROM (
        SELECT day FROM puzzle_posts UNION SELECT day FROM puzzle_solvers
        UNION SELECT day FROM puzzle_attempts WHERE day IS NOT NULL)
)
INSERT INTO daily_puzzles (day, game, puzzle)
SELECT day, game, value || ',' || turns || ',2,win,finish,0'
FROM days JOIN released ON turn = ordinal % 4, json_each(positions)
WHERE key = ordinal / 4 % json_array_length(positions);

ALTER TABLE puzzle_posts ADD COLUMN game TEXT NOT NULL DEFAULT '';
UPDATE puzzle_posts SET game = (SELECT game FROM daily_puzzles WHERE day = puzzle_posts.day);

CREATE TABLE new_puzzle_solvers (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day TEXT NOT NULL,
    game TEXT NOT NULL,
    user_id INTEGER NOT NULL,
    shared INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, day, game, user_id)
) WITHOUT ROWID;
INSERT INTO new_puzzle_solvers (server_id, day, game, user_id)
SELECT server_id, day, game, user_id FROM puzzle_solvers JOIN daily_puzzles USING (day);
DROP TABLE puzzle_solvers;
ALTER TABLE new_puzzle_solvers RENAME TO puzzle_solvers;
CREATE INDEX puzzle_solvers_by_user ON puzzle_solvers (user_id);

-- The days whose puzzle somebody solved in a server. They outlast the solvers, and give its streak.
CREATE TABLE puzzle_solved_days (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    day TEXT NOT NULL,
    PRIMARY KEY (server_id, day)
) WITHOUT ROWID;
INSERT INTO puzzle_solved_days SELECT DISTINCT server_id, day FROM puzzle_solvers;
