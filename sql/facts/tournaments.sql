-- What hands and summaries said of tournaments. Players are as the files name them.

-- One row per thing that a tournament's hand says of money, apart from its chips.
create table if not exists _pipeline.tournament_events (
    file_id integer,
    line bigint,
    -- One of entry, own bounty, rebuy, bounty, ticket and finish. Each hand repeats the first two.
    event varchar,
    player varchar,  -- null for an entry
    amount decimal(18, 4),  -- null if it is not known
    currency varchar,
    place integer,  -- of a finish
    name varchar  -- with an entry, the tournament's; with a rebuy or finish, any entry's code
);

-- One row per summary and player in it, over all their entries. Every sum is in `currency`.
create table if not exists _pipeline.summaries (
    file_id integer,
    line bigint,
    site varchar,
    tournament varchar,
    name varchar,
    started_at timestamp,
    entrants integer,
    player varchar,  -- null if it gives hero's result, but not which player that is
    hero boolean,  -- it says that it is theirs
    currency varchar,
    entries integer,
    entry_cost decimal(18, 4),
    rebuys decimal(18, 4),  -- with add-ons; null if it is left to the hands to say
    place integer,  -- null while they are still playing
    prize decimal(18, 4),  -- with tickets; null if it is not known, or in another currency
    bounties decimal(18, 4),  -- beyond the prize; null if it does not give them apart
    entry_bounty decimal(18, 4),  -- the part of an entry's cost that goes on the player's head
    pool decimal(18, 4),
    format varchar,  -- spin, sit and go or scheduled, if it says
    is_knockout boolean
);
