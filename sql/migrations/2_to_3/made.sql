-- Formats 1 and 2 kept no list of their views. One of these counts as ours only if it reads our
-- private schema, so a user's table or view of the same name is safe.
select
    'main.' || unnest([
        'sources', 'hands', 'rankings', 'totals', 'showdowns', 'standings', 'categories',
        'rejects', 'histories', 'player_hands', 'actions', 'pots', 'omissions', 'leaderboard',
        'fairness'
    ]) as name
