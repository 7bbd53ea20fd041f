-- What is known of the database, its files and their rule sets.
-- No table has keys, which would slow loading severalfold; tests/audits/ checks as they would.

-- One row, which each upgrade writes.
create table if not exists _pipeline.format (
    version integer not null,  -- of the tables in this folder
    digest varchar,  -- of all the definitions
    release varchar,
    views varchar[] not null  -- the public ones that we made, each with its schema
);

-- One row per rule set in use.
create table if not exists _pipeline.rule_sets (
    rules_id integer not null,
    rules varchar not null,
    definition varchar not null,
    categories varchar[] not null,
    is_built_in boolean not null
);

-- One row per file. A reload takes a new file_id, so the old hands outlive a failed attempt.
create table if not exists _pipeline.files (
    file_id integer not null,
    source varchar not null,
    status varchar not null,
    hands bigint not null,
    rejected bigint not null,
    skipped bigint not null,
    sha256 varchar,
    size bigint,
    loaded_at timestamp,
    settings varchar,  -- JSON: the release, options and rule sets that it was loaded with
    notices varchar[] not null,
    histories bigint not null,  -- found in it, whatever became of them
    database_path varchar,  -- where the database was when it last saw the file
    stale_size bigint,  -- of a stale file as it now is, to know it by if it moves
    stale_sha256 varchar,
    reader varchar,  -- a digest of the code that last read its histories, from it or their texts
    holds varchar,  -- in place of hands, such as tournament summaries
    bookmark varchar  -- JSON: what its histories were, so that if it grows they need not be read
);

-- One row per file, and rule set that scores hands of it. The last three are for hands with bids.
create table if not exists _pipeline.scorings (
    file_id integer not null,
    rules_id integer not null,
    ties enum('shared', 'file-order'),
    winnings decimal(38, 0),
    has_ties boolean
);

-- One row per bad line that was kept.
create table if not exists _pipeline.rejects (
    file_id integer not null, line bigint, text varchar, reason varchar not null
);
