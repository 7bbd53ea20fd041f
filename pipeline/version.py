"""Which release this is."""

from functools import cache
from hashlib import sha256
from pathlib import Path

__version__ = "4.0.0"


@cache
def code_digest(part: str) -> str:
    """Of a folder or module of this package, so that what it has stored can be made again."""
    path = Path(__file__).parent / part
    files = sorted(path.rglob("*.py")) if path.is_dir() else [path]
    texts = [__version__, *(file.read_text("utf-8") for file in files)]
    return sha256("".join(texts).encode()).hexdigest()[:16]
