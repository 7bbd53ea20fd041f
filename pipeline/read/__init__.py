"""Files in; batches of valid hands, and findings about every other line, out. Knows no database.

Other packages import from here and from nowhere below. Each folder builds on those before it:

    source/     where bytes come from
    scan/       lines, cells, words and cards in those bytes
    validate/   cards, bids, deals and names, checked
    formats/    each kind of file, and the list of them
"""

from pipeline.read.arguments import count_cards, is_one_card, read_arguments, read_some_cards
from pipeline.read.batch import Facts, Game, Hands, Names, Options
from pipeline.read.faults import FileFault, Findings, NoHands, NotRead, Reject
from pipeline.read.formats.flags import checked_options, require_flags_fit
from pipeline.read.ranking import read_ranking
from pipeline.read.reader import discover, read_deals, reading_cost
from pipeline.read.readings import Batches, Reading, read_files, read_growth
from pipeline.sources.archives import as_member, close_archives, file_size
from pipeline.sources.file import Source, checksum, on_disk, open_source, size_of
from pipeline.sources.folders import Discovery
from pipeline.sources.piped import STDIN, saved
from pipeline.sources.sheets import split_sheet

__all__ = [
    "STDIN",
    "Batches",
    "Discovery",
    "Facts",
    "FileFault",
    "Findings",
    "Game",
    "Hands",
    "Names",
    "NoHands",
    "NotRead",
    "Options",
    "Reading",
    "Reject",
    "Source",
    "as_member",
    "checked_options",
    "checksum",
    "close_archives",
    "count_cards",
    "discover",
    "file_size",
    "is_one_card",
    "on_disk",
    "open_source",
    "read_arguments",
    "read_deals",
    "read_files",
    "read_growth",
    "read_ranking",
    "read_some_cards",
    "reading_cost",
    "require_flags_fit",
    "saved",
    "size_of",
    "split_sheet",
]
