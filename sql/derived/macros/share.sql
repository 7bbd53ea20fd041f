-- A hand's share of a pot. `as_strong` is the fraction of the players whose hands are at least as
-- strong, so for a winner it counts the winners. cume_dist gives it sooner than a count would.
create or replace macro _pipeline.share(place, as_strong, players) as
case
    when players = 1 then null
    when place > 1 then 0
    else 1 / round(players * as_strong)
end;

-- A pot is split if any hand has a low. High and low then take half each; otherwise high takes all.
create or replace macro _pipeline.split_share(high_share, low_share, is_split) as
case when is_split then (high_share + low_share) / 2 else high_share end;
