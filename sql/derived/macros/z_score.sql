-- The gap between two rates, in standard errors of the rate that they have together.
create or replace macro _pipeline.shared_rate(one, ones, other, others) as
(one * ones + other * others) / (ones + others);

create or replace macro _pipeline.z_score(one, ones, other, others) as
case
    when one = other then 0
    else (one - other) / sqrt(
        _pipeline.shared_rate(one, ones, other, others)
        * _pipeline.shared_rate(1 - one, ones, 1 - other, others)
        * (1 / ones + 1 / others)
    )
end;
