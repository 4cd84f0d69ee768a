"""Where downloads and compiled kernels are kept, and how a file is replaced."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    moved = os.environ.get("RSREDUCE_CACHE")
    return Path(moved).expanduser() if moved else user_cache_path("rsreduce", appauthor=False)


def write_atomically(path: Path, data: bytes, draft: Path) -> None:
    """The file appears whole or not at all. `draft` lies beside it, and is the caller's alone."""
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
