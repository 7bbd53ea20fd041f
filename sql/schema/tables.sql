-- Private storage. Cards are integers, as pipeline/cards.py describes.
-- There are no keys, which would slow loading severalfold; sql/audits/ checks what they would.
-- Every column of a large table costs about as much to load, even a null one, so they have few.
create schema _pipeline;

create table _pipeline.format (version integer not null);

-- One row per rule set in use.
create table _pipeline.rule_sets (
    rules_id integer not null,
    rules varchar not null,
    definition varchar not null,
    categories varchar[] not null
);

-- One row per file. A reload takes a new file_id, so the old hands outlive a failed attempt.
create table _pipeline.files (
    file_id integer not null,
    source varchar not null,
    status varchar not null,
    hands bigint not null,
    rejected bigint not null,
    skipped bigint not null,
    sha256 varchar,
    size bigint,
    loaded_at timestamp,
    recipe varchar,  -- the options and rule definitions that it was loaded with
    notices varchar[] not null
);

-- One row per file with hands, and rule set. Games without bids have no ties or winnings.
create table _pipeline.games (
    game_id integer not null,
    file_id integer not null,
    rules_id integer not null,
    ties enum('shared', 'file-order'),  -- as text, it would make the rankings view far slower
    winnings decimal(38, 0),
    tied bigint  -- hands that equal an earlier one in strength
);

-- One row per hand with a bid.
create table _pipeline.bids (
    file_id integer,
    line bigint,
    cards bigint,
    bid bigint
);

-- One row per distinct hand of a file with bids, and rule set: what the UDF returned.
create table _pipeline.strengths (
    file_id integer,
    rules_id integer,
    cards bigint,
    strength integer
);

-- One row per hand in a deal, and rule set. The view `seated` unpacks it.
create table _pipeline.seats (
    game_id integer,
    line bigint,
    seating bigint,
    cards bigint,
    board bigint,
    score bigint  -- what the UDF returned
);

-- One row per file and player that it names.
create table _pipeline.players (file_id integer, player_id bigint, player varchar);

-- One row per hand that came with other columns. A hand with a bid has seat 0.
create table _pipeline.extras (file_id integer, line bigint, seat tinyint, extra varchar);

-- One row per file, rule set and player.
create table _pipeline.standings (
    game_id integer not null,
    player varchar not null,
    deals bigint not null,
    wins bigint not null,
    splits bigint not null
);

-- One row per bad line that was kept.
create table _pipeline.rejects (
    file_id integer not null,
    line bigint,
    text varchar,
    reason varchar not null
);
