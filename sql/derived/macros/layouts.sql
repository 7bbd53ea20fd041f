-- Unpack the integers that pipeline/layouts.py describes. The numbers come from there.
create or replace macro _pipeline.level(strength) as strength >> $LEVEL_SHIFT;

create or replace macro _pipeline.strength(score) as score >> $PLAYS_BITS;

create or replace macro _pipeline.line(seat_key) as seat_key >> $LINE_SHIFT;

create or replace macro _pipeline.players(seat_key) as (seat_key >> $PLAYERS_SHIFT) & 255;

create or replace macro _pipeline.seat(seat_key) as seat_key & 255;

create or replace macro _pipeline.seat_key(line, players, seat) as
(line << $LINE_SHIFT) + (players::bigint << $PLAYERS_SHIFT) + seat;

-- A join on one integer takes a third of the time of one on its parts. These hold four
-- million readings of files, and DuckDB raises an error past that.
create or replace macro _pipeline.history_key(file_id, line) as (file_id::bigint << 32) + line;

create or replace macro _pipeline.player_key(history, seat) as (history << 7) + seat;

create or replace macro _pipeline.holding_key(history, seat, street) as
case when street <= $RIVER then (_pipeline.player_key(history, seat) << 2) + street end;

-- Whole numbers add up exactly in a DOUBLE, and faster than decimals do.
create or replace macro _pipeline.units(chips) as round(chips::double * 10000);

create or replace macro _pipeline.chips(units) as units / 10000;
