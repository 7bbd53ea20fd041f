-- Every test of the shuffle, the most doubtful first.
select * from _pipeline.fairness
order by p_value asc nulls last, cards desc, source asc, site asc, test asc;
