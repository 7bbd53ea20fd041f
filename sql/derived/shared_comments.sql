-- One row per column of the public $views that has no comment of its own, with the one that it
-- shares with the other columns of its name.
with shared (column_name, meaning) as (
    values
    (
        'bb_per_100',
        'Big blinds won per 100 hands. Hands with no big blind, as in stud, are left out.'
    ),
    ('betting', 'no limit, pot limit or limit.'),
    ('big_blind', 'The stake''s big blind; null in a game without one.'),
    (
        'card_key',
        'The cards as numbers, in the order in which they break a tie. The weakest card is 1.'
    ),
    ('cards', 'The cards, in the order dealt.'),
    ('category', 'The type of the hand, such as two pair.'),
    ('currency', 'A code such as USD; chips for tournaments, play money and PokerNow.'),
    (
        'facing',
        'On the first street: nothing, limpers, a raise or a reraise. '
        || 'Later: nothing, a bet or a raise.'
    ),
    ('hand_id', 'The site''s id for the hand, which pipeline show takes.'),
    ('hero', 'Whether this is the player whose export it is.'),
    ('kind', 'cash, play money or tournament. Null for chips that an earlier release loaded.'),
    ('line', 'The line on which the history starts.'),
    ('played_at', 'When it started: in UTC if the zone is known, else as written.'),
    ('player', 'The player''s name.'),
    ('players', 'The number of players dealt in.'),
    ('position', 'SB, BB, UTG, UTG+1 and so on, LJ, HJ, CO or BTN; null in stud.'),
    ('rules', 'The name of the rule set.'),
    ('site', 'The site, as in histories.'),
    ('source', 'The file.'),
    ('starting_hand', 'Two hole cards, as in AKs, AKo or 77; null if unknown, and in other games.'),
    ('status', 'The file''s status, as in sources.'),
    (
        'strength',
        'Larger for a better hand. Compare it only within one rule set and database.'
    ),
    ('type_key', 'The category as a number: 1 for the weakest. It is level in categories.')
)

select
    columns.table_name as view_name,
    column_name,
    coalesce(
        shared.meaning,
        -- The other columns of stats are named after the flags of plays.
        if(columns.table_name = 'stats', 'The rate of this flag of plays, from 0 to 1.', null)
    ) as meaning
from duckdb_columns() as columns
left join shared using (column_name)
where
    columns.database_name = current_database()
    and columns.schema_name = 'main'
    and list_contains($views, columns.table_name)
    and columns.comment is null;
