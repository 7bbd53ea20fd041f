"""Which release this is."""

from functools import cache
from hashlib import sha256
from pathlib import Path

__version__ = "4.0.0"


@cache
def code_digest(part: str) -> str:
    """Return a digest of a folder or module, so that a change remakes what it has stored."""
    path = Path(__file__).parent / part
    files = sorted(path.rglob("*.py")) if path.is_dir() else [path]
    texts = [__version__, *(file.read_text("utf-8") for file in files)]
    return sha256("".join(texts).encode()).hexdigest()[:16]
