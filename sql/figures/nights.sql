-- One row per PokerNow cash game. No public view says what a chip is worth, or that a log has gaps.
select session, max(chip) as chip, bool_or(has_gaps) as has_gaps
from _pipeline.nights
group by session;
