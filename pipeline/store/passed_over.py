"""The one notice about the files in a run's folders that were not taken for hands."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from pipeline.sources.archives import as_member
from pipeline.sources.source import suffix_of
from pipeline.store.sources import source_name, source_path
from pipeline.words import and_others, counted, listed


def passed_over(
    not_hands: Mapping[str, str], other_suffixes: Sequence[Path], home: Path
) -> list[tuple[str, str]]:
    """Give the notice, if any is due. `not_hands` has the reason for each file that was tried."""
    sources = [*not_hands, *(source_name(path, home) for path in other_suffixes)]
    if not sources:
        return []
    suffixes = ", ".join(sorted({suffix_of(path.name) for path in other_suffixes}))
    is_packed = as_member(source_path(sources[0], home)) is not None
    name_it = f"{'unpack it and ' if is_packed else ''}name it on the command line"
    if len(sources) == 1:
        why = f"({not_hands[sources[0]]})" if not_hands else f"for its suffix ({suffixes})"
        return [(sources[0], f"passed over {why}; to have it tried, {name_it}")]
    kinds = []
    if not_hands:
        kinds.append(f"{counted(len(not_hands), 'file')} not plainly meant as hands")
    if other_suffixes:
        kinds.append(f"{counted(len(other_suffixes), 'file')} with another suffix ({suffixes})")
    return [(and_others(sources), f"passed over {listed(kinds)}; to have one tried, {name_it}")]
