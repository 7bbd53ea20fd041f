-- One row per hand in a deal, and rule set: the seats table, unpacked. Private.
create view _pipeline.seated as
select
    game_id,
    line,
    cards,
    board,
    (seating & 255)::tinyint as seat,
    ((seating >> 8) & 255)::tinyint as players,  -- in the deal
    (seating >> 16)::integer as player_id,  -- 0 if the file gives no name
    (score >> 16)::integer as strength,
    score & 65535 as plays  -- a bit for each card that plays; the board's start at bit 8
from _pipeline.seats;
