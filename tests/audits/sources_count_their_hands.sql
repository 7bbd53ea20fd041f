-- Must return no rows: a file has as many hands as it says.
select sources.source
from main.sources as sources
left join main.hands as stored_hands on sources.source = stored_hands.source
group by sources.source, sources.hands
having count(stored_hands.line) != sources.hands;
