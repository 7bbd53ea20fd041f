-- What hand histories said. A history is known by its file_id and line, and its players by their
-- seat, which counts round the table from 0.

-- One row per history that was loaded, repeats included.
create table if not exists _pipeline.histories (
    file_id integer,
    line bigint,
    site varchar,
    hand_id varchar,
    played_at timestamp,
    id_lasts boolean,  -- the site gives no other hand this id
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
    verdict varchar,
    is_utc boolean,  -- the history names a zone that we know
    betting varchar,  -- no limit, pot limit or limit
    is_play_money boolean,
    table_size tinyint,
    hand_number integer,  -- in its game, where the site counts them
    later_boards bigint[]  -- null unless it was run more than once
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
    paid decimal(18, 4),
    won decimal(18, 4),
    expected_net decimal(18, 4),  -- null where it is simply the net
    share double,  -- of the main pot; null without a showdown
    seat_number smallint,  -- as the site numbers it
    site_id varchar  -- the site's own id for the player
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
    all_in boolean,
    is_dead boolean  -- a blind that is in the pot, but is no bet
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
    id_lasts boolean
);

-- One row per history, omission, summary or ledger: its text without chat, to be read again.
create table if not exists _pipeline.texts (  -- noqa: PRS
    file_id integer,
    line bigint,
    reader varchar,  -- its module in pipeline/histories/sites/ or files/
    context varchar,  -- what the rest of the file said of it, such as who is hero
    text varchar using compression zstd
);
