-- What the user knows better than the files. A null corrects nothing.

-- One row per log, or folder of logs, under [games].
create table if not exists _pipeline.game_corrections (
    name varchar,  -- the path, as the user wrote it
    kind varchar,  -- cash or tournament
    chip decimal(18, 8),  -- what one chip is worth
    source varchar  -- the path, as `files` would spell it
);

-- One row per tournament under [tournaments].
create table if not exists _pipeline.tournament_corrections (
    name varchar,  -- the site and the id, with a space between
    buy_in decimal(18, 4),
    place integer,
    prize decimal(18, 4)
);
