"""Turns the bytes of a UCI file into a frame, as its catalogue entry describes them."""

from io import BytesIO

import numpy as np
import pandas as pd

from rsreduce.catalogue.entries import UciEntry


def parse(entry: UciEntry, data: bytes) -> pd.DataFrame:
    """The attributes in file order, then the class. Raises ValueError for another layout."""
    cells = pd.read_csv(
        BytesIO(data),
        sep=r"\s+" if entry.separator == "spaces" else entry.separator,
        skiprows=entry.skip,
        header=0 if entry.header else None,
        skipinitialspace=True,
        keep_default_na=False,
        na_values=["?", ""],
        low_memory=False,
    )
    # Segmentation's header has no name for the class, which pandas then takes for an index.
    if not isinstance(cells.index, pd.RangeIndex | pd.MultiIndex):
        cells = cells.reset_index(names=entry.target_name)
    if cells.shape[1] != entry.columns:
        raise ValueError(f"it has {cells.shape[1]} columns, not {entry.columns}")

    target = entry.target or entry.columns
    labels = cells.iloc[:, target - 1]
    if labels.isna().any():
        raise ValueError("a row has no class")
    if labels.dtype.kind == "f":  # Musk writes its classes as "0." and "1."
        labels = labels.astype(int)

    left_out = {target, *entry.identifiers}
    attributes = cells.iloc[:, [i for i in range(entry.columns) if i + 1 not in left_out]]
    if entry.letters:
        attributes = _split_sequences(attributes.iloc[:, -1], entry.letters)
    if not entry.header:
        attributes.columns = [f"a{i + 1}" for i in range(entry.attributes)]
        labels = labels.rename(entry.target_name)
    return pd.concat([attributes, labels], axis=1)


def check_cells(frame: pd.DataFrame) -> None:
    """Raises ValueError for a stray word or an infinity among an attribute's numbers."""
    for name, cells in frame.iloc[:, :-1].items():
        is_number = np.isfinite(pd.to_numeric(cells.dropna(), errors="coerce"))
        if is_number.any() and not is_number.all():
            raise ValueError(f"the numbers of {name} are mixed with other cells")


def _split_sequences(sequences: pd.Series, length: int) -> pd.DataFrame:
    letters = [list(str(sequence).strip()) for sequence in sequences]
    if any(len(row) != length for row in letters):
        raise ValueError(f"a sequence does not have {length} letters")
    return pd.DataFrame(letters)
