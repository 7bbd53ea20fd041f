-- Private storage for hand histories. A history is known by its file_id and line, and its players
-- by their seat, which counts round the table from 0.

-- One row per history that was loaded, repeats included.
create table if not exists _pipeline.histories (
    file_id integer,
    line bigint,
    site varchar,
    hand_id varchar,
    played_at timestamp,
    identity varchar,  -- what else a repeat must share; null if only an identical file is one
    rules varchar,
    table_name varchar,
    tournament varchar,
    currency varchar,
    big_blind decimal(18, 4),
    players tinyint,
    board bigint,
    pot decimal(18, 4),
    added decimal(18, 4),  -- to the pot by the site
    rake decimal(18, 4),
    is_judged boolean,  -- the cards tell who wins, so it has rows in `pots`
    verdict varchar
);

-- One row per player who was dealt in.
create table if not exists _pipeline.player_hands (
    file_id integer,
    line bigint,
    seat tinyint,
    player varchar,
    position varchar,
    hero boolean,
    stack decimal(18, 4),
    cards bigint,
    vpip boolean,
    pfr boolean,
    paid decimal(18, 4),
    won decimal(18, 4),
    expected_net decimal(18, 4),  -- null where it is simply the net
    share double  -- of the main pot; null without a showdown
);

-- One row per action. pipeline/layouts.py lists the streets and actions.
create table if not exists _pipeline.actions (
    file_id integer,
    line bigint,
    step integer,
    street tinyint,
    seat tinyint,
    action tinyint,
    amount decimal(18, 4),
    all_in boolean
);

-- One row per pot, board, half and winner.
create table if not exists _pipeline.pots (
    file_id integer,
    line bigint,
    pot tinyint,
    run tinyint,
    half varchar,
    seat tinyint,
    amount decimal(18, 4)
);

-- One row per history that was left out.
create table if not exists _pipeline.omissions (
    file_id integer,
    line bigint,
    reason varchar,
    site varchar,
    hand_id varchar,
    played_at timestamp,
    identity varchar
);

-- One row per history or omission that is stored in another place too, and counts there.
create table if not exists _pipeline.repeats (file_id integer, line bigint, is_omission boolean);
