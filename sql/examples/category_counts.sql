-- How often each category comes up, under each rule set.
with classified as (
    select
        rules,
        category
    from rankings
    union all
    select
        rules,
        category
    from showdowns
)

select
    categories.rules,
    categories.category,
    count(classified.category) as hands
from categories
left join
    classified
    on categories.rules = classified.rules and categories.category = classified.category
group by categories.rules, categories.category, categories.level
order by categories.rules, categories.level;
