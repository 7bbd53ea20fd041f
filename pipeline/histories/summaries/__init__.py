"""Tournament summaries. A new site is a module here, and a name in this list."""

from pipeline.histories.summaries.summary import SummarySite


def summary_sites() -> tuple[SummarySite, ...]:
    """Return the sites whose summaries are read.

    They are imported only now, so that other files do not pay for their patterns.
    """
    from pipeline.histories.summaries import ggpoker, poker888, pokerstars, winamax

    return pokerstars.SITE, ggpoker.SITE, winamax.SITE, poker888.SITE
