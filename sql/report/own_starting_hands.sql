-- Each player's results by starting hand, where the cards are known.
with by_cards as (
    select
        number,
        cards,
        count(*) as hands,
        sum(blinds) as blinds
    from own_hands
    where _pipeline.card_count(cards) = 2
    group by number, cards
)

select
    number,
    _pipeline.starting_hand(_pipeline.show_cards(cards)) as starting_hand,
    sum(hands)::bigint as hands,
    coalesce(sum(blinds), 0) as blinds
from by_cards
group by number, starting_hand;
