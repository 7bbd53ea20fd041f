-- The order of acting after the flop, from 0 for the small blind. Null with no position.
create or replace macro _pipeline.acting_order(seat_name) as
case seat_name
    when 'SB' then 0
    when 'BB' then 1
    when 'UTG' then 2
    when 'LJ' then 58
    when 'HJ' then 59
    when 'CO' then 60
    when 'BTN' then 61
    else try_cast(seat_name[5:] as integer) + 2
end;

create or replace macro _pipeline.street_before(street) as
case when street in ($FOURTH, $FIRST_DRAW) then $PREFLOP else street - 1 end;

create or replace macro _pipeline.has_flop(rules) as
rules in ('holdem', 'short-deck') or starts_with(rules, 'omaha');

create or replace macro _pipeline.first_cards(hand, cards) as
hand & ((1::bigint << (8 * cards)) - 1);

create or replace macro _pipeline.board_by(board, street) as
_pipeline.first_cards(
    board, case when street between $FLOP and $RIVER then street - $FLOP + 3 else 0 end
);

-- What a player held on a street, of the cards that they ended with.
create or replace macro _pipeline.cards_by(rules, cards, street, draws_later) as
case
    when draws_later then null
    when rules in ('stud', 'stud-hi-lo', 'razz')
        then _pipeline.first_cards(cards, greatest(street - $FOURTH + 4, 3))
    else cards
end;

create or replace macro _pipeline.hides_opponents(site) as
coalesce(site in ('GGPoker', 'CoinPoker', 'Bovada'), false);

-- Whether a name stands for no one beyond its hand. Two sites hide names at some tables only.
create or replace macro _pipeline.is_anonymous(site, screen_name, hero) as
not hero and case site
    when 'partypoker' then regexp_full_match(screen_name, 'Player\d+')
    when 'iPoker' then regexp_full_match(screen_name, 'Player \d+')
    else _pipeline.hides_opponents(site)
end;

-- An aggregate: whether a player did it at their first chance. Null with none.
create or replace macro _pipeline.at_first(step, chance, did) as
arg_min(did, case when chance then step end);

-- What a player faces, given the bets and raises on the street so far, and the calls since.
create or replace macro _pipeline.facing(street, raises, callers) as
case
    when raises = 0 and street = $PREFLOP and callers > 0 then 'limpers'
    when raises = 0 then 'nothing'
    when raises = 1 and street != $PREFLOP then 'a bet'
    when raises > 1 and street = $PREFLOP then 'a reraise'
    else 'a raise'
end;
