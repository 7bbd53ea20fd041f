-- One row per history that counts, which leaves out the repeats, with its file's name. Private.
create or replace view _pipeline.counted_histories as
with histories as (
    select
        *,
        _pipeline.history_key(file_id, line) as history
    from _pipeline.histories
)

select
    histories.* replace (
        case
            when games.game is null then histories.tournament else kinds.tournament
        end as tournament
    ),
    files.source,
    coalesce(kinds.chip, 1) as chip,
    case
        when games.game is null and histories.tournament is not null then 'tournament'
        when kinds.tournament is not null then 'tournament'
        when histories.is_play_money then 'play money'
        -- Format 2 did not say what a site's chips were worth.
        when
            histories.is_utc is null and histories.currency = 'chips'
            and histories.site != 'PokerNow' then null
        else 'cash'
    end as kind
from histories
inner join _pipeline.files as files on histories.file_id = files.file_id
left join _pipeline.games as games on histories.history = games.history
left join _pipeline.game_kinds as kinds on games.game = kinds.game
anti join _pipeline.repeats as repeats
    on histories.history = _pipeline.history_key(repeats.file_id, repeats.line);
