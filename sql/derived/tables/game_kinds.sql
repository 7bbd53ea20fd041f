-- One row per PokerNow game, with its tournament if it is one, and what a chip is worth.
-- The user's word comes first, then the log's, and then the blinds.
with hands as (
    select
        games.game,
        histories.*,
        first(big_blind ignore nulls) over whole_game as first_blind,
        big_blind > greatest(lag(big_blind ignore nulls) over in_order, first_blind) as has_risen,
        row_number() over in_order as turn
    from _pipeline.histories as histories
    inner join _pipeline.games as games
        on _pipeline.history_key(histories.file_id, histories.line) = games.history
    window
        in_order as (partition by games.game order by played_at, hand_number, games.history),
        whole_game as (in_order rows between unbounded preceding and unbounded following)
),

-- Levels are counted, not rises, so a host who goes back and forth between two makes no tournament.
games as (
    select
        game,
        min(corrected.kind) as given_kind,
        coalesce(min(corrected.chip), 1) as chip,
        arg_min(hands.tournament, turn) as stated,
        count(distinct big_blind) filter (has_risen) >= 3
        and max(big_blind) >= 8 * min(first_blind) as has_levels,
        arg_min(
            if(id_lasts, hand_id, coalesce(strftime(played_at, '%Y-%m-%dT%X.%gZ'), 'unknown')), turn
        ) as first_hand
    from hands
    left join _pipeline.corrected_files as corrected using (file_id)
    group by game
)

select
    game,
    case
        when coalesce(given_kind = 'tournament', stated is not null or has_levels)
            then coalesce(stated, first_hand)
    end as tournament,
    coalesce(given_kind is null and stated is null and has_levels, false) as is_guessed,
    chip::decimal(18, 8) as chip
from games
