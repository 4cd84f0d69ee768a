"""Where downloads and compiled kernels are kept."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    moved = os.environ.get("RSREDUCE_CACHE")
    return Path(moved).expanduser() if moved else user_cache_path("rsreduce", appauthor=False)
