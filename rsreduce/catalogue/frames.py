"""A catalogue data set as a DataFrame."""

from io import BytesIO
from pathlib import Path

import pandas as pd

from rsreduce.catalogue.cache import cached_parts, sha256
from rsreduce.catalogue.entries import OfflineEntry, find_entry, shipped_file
from rsreduce.catalogue.layout import parse


def load_frame(name: str, mirror: str | Path | None = None) -> tuple[pd.DataFrame, str]:
    """The attributes in file order and then the class, and the SHA-256 of the joined files.

    Identifiers are left out and missing cells are NaN. Files that the cache lacks are fetched.
    """
    entry = find_entry(name)
    if isinstance(entry, OfflineEntry):
        return _load_offline(entry)
    parts = cached_parts(entry)
    if parts is None:
        from rsreduce.catalogue.fetch import fetch  # a cached data set starts without it

        parts = fetch(entry, mirror)
    frame = pd.concat([parse(entry, data) for data in parts], ignore_index=True)
    return frame, sha256(b"".join(parts))


def _load_offline(entry: OfflineEntry) -> tuple[pd.DataFrame, str]:
    if entry.loader is None:
        frame = pd.read_csv(BytesIO(shipped_file(f"{entry.name}.csv")))
    else:
        from sklearn import datasets

        bunch = getattr(datasets, entry.loader)()
        frame = pd.DataFrame(bunch.data, columns=[str(name) for name in bunch.feature_names])
        frame["class"] = bunch.target_names[bunch.target]
    return frame, sha256(frame.to_csv(index=False, lineterminator="\n").encode())
