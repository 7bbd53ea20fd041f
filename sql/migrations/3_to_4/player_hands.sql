-- These two flags are no facts: `outcomes` derives them from the actions.
select * exclude (vpip, pfr) from $player_hands
