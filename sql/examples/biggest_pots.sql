-- The five biggest pots in each currency, and who came out of them ahead.
select
    histories.currency,
    histories.pot,
    source,
    line,
    histories.board,
    string_agg(concat_ws(' ', player_hands.player, player_hands.cards), ', ') as winners
from histories
inner join player_hands using (source, line)
where player_hands.net > 0
group by histories.currency, histories.pot, source, line, histories.board
qualify row_number() over (partition by histories.currency order by histories.pot desc) <= 5
order by histories.currency asc, histories.pot desc;
