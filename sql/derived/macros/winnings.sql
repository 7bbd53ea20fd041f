-- A rank times a bid, which can be too large for a BIGINT.
create or replace macro _pipeline.winnings(rank, bid) as rank::decimal(19, 0) * bid::decimal(19, 0);
