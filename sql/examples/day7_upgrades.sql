-- What the jokers turn each type of hand into.
select category, joker_category, count(*) as hands
from camel_cards where category != joker_category
group by all order by hands desc, category asc, joker_category asc;
