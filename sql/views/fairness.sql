create or replace view main.fairness as
select * from _pipeline.fairness;

comment on view main.fairness is
'One row per test of the shuffle: for each file of suited deals, and each site with a hero.';
comment on column main.fairness.source is 'The file; null for a site.';
comment on column main.fairness.site is 'The site, tested on hero''s cards alone; null for a file.';
comment on column main.fairness.test is
'cards tests that all cards are equally common, and positions that they are so in each place.';
comment on column main.fairness.cards is 'The number of cards that the test counted.';
comment on column main.fairness.p_value is
'The chance that a fair shuffle looks at least this uneven; null with too little data.';
