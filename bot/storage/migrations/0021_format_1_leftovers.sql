-- What format 1 stored differently is converted here, so that no reader has to know of it.

-- It kept no times for its moves. A match's times are those of its latest moves, without gaps.
UPDATE matches SET move_times = replace(replace(move_times, 'null,', ''), 'null', '')
WHERE move_times LIKE '[null%';

-- An imported game had an English caption. Its lines are a heading that may end in a date, the players if
-- they are known, the result with any reason, and notes. Markdown in them is escaped with backslashes.
CREATE TEMP TABLE caption_lines (id INTEGER, number INTEGER, line TEXT, PRIMARY KEY (id, number));
WITH RECURSIVE split (id, number, line, rest) AS (
    SELECT id, 0, '', replace(replace(replace(caption, '\\', char(1)), '\', ''), char(1), '\') || char(10)
    FROM imports WHERE details IS NULL
    UNION ALL
    SELECT id, number + 1, substr(rest, 1, instr(rest, char(10)) - 1), substr(rest, instr(rest, char(10)) + 1)
    FROM split WHERE rest != ''
)
INSERT INTO caption_lines SELECT id, number, line FROM split WHERE number > 0;

WITH
    results (id, number, line) AS (
        SELECT id, max(number), line || ': ' FROM caption_lines
        WHERE line GLOB 'Result *' OR line GLOB 'No result*' GROUP BY id
    ),
    teams (id, white, black) AS (
        SELECT id, substr(c.line, 1, instr(c.line, ' vs ') - 1), substr(c.line, instr(c.line, ' vs ') + 4)
        FROM caption_lines c JOIN results USING (id) WHERE c.number = 2 AND results.number = 3
    )
UPDATE imports SET details = json_object(
    'players', json(coalesce((
        SELECT iif(
            variant = 'four-player',
            json_array(
                substr(white, 1, instr(white, ' & ') - 1), substr(black, 1, instr(black, ' & ') - 1),
                substr(white, instr(white, ' & ') + 3), substr(black, instr(black, ' & ') + 3)
            ),
            json_array(white, black)
        ) FROM teams WHERE id = imports.id
    ), '[]')),
    'date', (
        SELECT substr(line, -10) FROM caption_lines
        WHERE id = imports.id AND number = 1 AND line GLOB '* played ????-??-??'
    ),
    'result', coalesce((
        SELECT substr(line, 8, instr(line, ': ') - 8) FROM results
        WHERE id = imports.id AND line GLOB 'Result *'
    ), '*'),
    'reason', (
        SELECT nullif(substr(line, instr(line, ': ') + 2, max(0, length(line) - instr(line, ': ') - 3)), '')
        FROM results WHERE id = imports.id
    ),
    'notes', json((
        SELECT json_group_array(substr(line, 4)) FROM caption_lines WHERE id = imports.id AND line GLOB '-# *'
    ))
)
WHERE details IS NULL;

DROP TABLE caption_lines;
ALTER TABLE imports DROP COLUMN caption;
