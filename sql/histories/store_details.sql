-- Store the batch's players, actions, pots, omissions and texts.
insert into _pipeline.player_hands by name
select
    new_players.file_id,
    new_players.line,
    new_players.seat,
    new_players.player,
    new_players.position,
    new_players.hero,
    new_players.stack,
    new_players.cards,
    new_players.paid,
    new_players.outside + coalesce(
        new_players.collected,
        due.amount,
        if(new_histories.is_judged or new_players.last_pot is null, 0, null)
    ) as won,
    -- Each pot bears its part of the rake.
    expected.pots * (1 - coalesce(new_histories.rake, 0) / nullif(new_histories.pot, 0))
    - new_players.paid as expected_net,
    case
        when new_histories.hands_compared > 0 and new_players.last_pot is not null
            then coalesce(due.share, 0)
    end as share,
    new_players.seat_number,
    new_players.site_id
from new_players
inner join new_histories using (file_id, line)
left join due using (file_id, line, seat)
left join expected using (file_id, line, seat);

insert into _pipeline.actions by name select * from new_actions;

insert into _pipeline.pots by name
select
    file_id,
    line,
    pot,
    run,
    half,
    seat,
    amount * share / runs as amount
from winners;

insert into _pipeline.omissions by name select * from new_omissions;

insert into _pipeline.texts by name select * from new_texts;

insert into _pipeline.tournament_events by name select * from new_events;
