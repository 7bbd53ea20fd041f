-- The payments that settle the club's latest night.
select session, payer, payee, amount
from settlements where session = (select max(nights.session) from settlements as nights)
order by payer, amount desc;
