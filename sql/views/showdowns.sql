create or replace view main.showdowns as
with keyed as (
    select
        *,
        _pipeline.type_key(_pipeline.strength(score)) as type_key,
        _pipeline.card_key(_pipeline.strength(score)) as card_key
    from _pipeline.placed
)

select
    scored.source,
    scored.rules,
    _pipeline.line(placed.seat_key) as line,
    _pipeline.seat(placed.seat_key) as seat,
    _pipeline.player_name(
        coalesce(renamed.player, players.player), _pipeline.seat(placed.seat_key)
    ) as player,
    _pipeline.show_cards(placed.cards) as cards,
    _pipeline.show_cards(placed.board) as board,
    scored.categories[placed.type_key] as category,
    _pipeline.show_best(placed.cards, placed.board, placed.score) as best_cards,
    _pipeline.strength(placed.score) as strength,
    placed.place,
    placed.share,
    _pipeline.show_best(placed.cards, placed.board, placed.low_score) as low_cards,
    placed.low_place::bigint as low_place,
    placed.type_key,
    case
        when placed.card_key is not null then _pipeline.card_list(
            placed.card_key,
            tie_breaks.hand_size,
            tie_breaks.excess,
            tie_breaks.is_mixed[placed.type_key],
            tie_breaks.lowest_wins
        )
    end as card_key
from keyed as placed
inner join _pipeline.scored as scored
    on placed.file_id = scored.file_id and placed.rules_id = scored.rules_id
inner join _pipeline.tie_breaks as tie_breaks on placed.rules_id = tie_breaks.rules_id
left join _pipeline.spelt_players as players
    on placed.file_id = players.file_id and placed.player_id = players.player_id
left join _pipeline.renamed as renamed
    on
        placed.file_id = renamed.file_id
        and _pipeline.line(placed.seat_key) = renamed.line
        and players.player = renamed.screen_name;

comment on view main.showdowns is 'One row for each hand in a deal, under each rule set.';
comment on column main.showdowns.line is 'The deal''s line, as in hands.';
comment on column main.showdowns.seat is 'The hand''s position in its deal, from 1.';
comment on column main.showdowns.player is
'The name that the file gives, or else Player 1, Player 2 and so on.';
comment on column main.showdowns.board is 'The shared cards, in games that have them.';
comment on column main.showdowns.best_cards is
'The cards that play, such as the best five of seven: in the order dealt, hole cards first.';
comment on column main.showdowns.place is
'1 for the best hand of the deal; equal hands share a place.';
comment on column main.showdowns.share is
'The part of the pot that it takes, such as 1, 0.5 or 0; null for a hand with no opponent.';
comment on column main.showdowns.low_cards is
'In a hi-lo game, the cards that play for low; null with no low.';
comment on column main.showdowns.low_place is '1 for the best low of the deal; null with no low.';
