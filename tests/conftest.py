import os
from pathlib import Path

import pytest

REFERENCE = Path(os.environ.get("RSREDUCE_REFERENCE", Path(__file__).parents[2] / "shared"))

# Set before any import of the product: no test calls UCI or touches the user's cache.
os.environ["RSREDUCE_MIRROR"] = str(REFERENCE / "uci")
os.environ["RSREDUCE_CACHE"] = str(Path(__file__).parents[1] / ".pytest_cache" / "rsreduce")


@pytest.fixture(scope="session")
def reference():
    """The folder with `uci/`, `tables/` and `expected/`, which is not part of the repository."""
    if not (REFERENCE / "uci").is_dir():
        reason = f"no reference data in {REFERENCE}; set RSREDUCE_REFERENCE to its folder"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return REFERENCE
