"""Turns a column of cells into its distinct cells and a code for each row."""

from functools import cache

import numpy as np
import pyarrow as pa

# The kernel takes a third of Arrow's time, which repays loading it only for a long column.
LONG_COLUMN = 20_000


def coded(cells: pa.Array | pa.ChunkedArray) -> pa.DictionaryArray:
    """A gap stays one, or becomes the empty word."""
    is_text = pa.types.is_string(cells.type) or pa.types.is_large_string(cells.type)
    if is_text and len(cells) >= LONG_COLUMN and (words := _few_words(cells)) is not None:
        return words
    return whole(cells.dictionary_encode())


def whole(cells: pa.Array | pa.ChunkedArray) -> pa.Array:
    return cells.combine_chunks() if isinstance(cells, pa.ChunkedArray) else cells


def _few_words(cells: pa.Array | pa.ChunkedArray) -> pa.DictionaryArray | None:
    from rsreduce.table.word_kernels import HEAD_BYTES, MOST_WORDS, number_words

    text = cells if pa.types.is_large_string(cells.type) else cells.cast(pa.large_string())
    text = pa.concat_arrays([*getattr(text, "chunks", [text]), _spare_rows(HEAD_BYTES)])
    bitmap, starts, data = (np.frombuffer(buffer, np.uint8) for buffer in text.buffers())
    known = np.unpackbits(bitmap, bitorder="little").view(np.bool_)
    codes, first_rows = np.empty(len(cells), np.uint16), np.empty(MOST_WORDS, np.int64)
    n_words = number_words(data, starts.view(np.int64), known, codes, first_rows)
    if n_words < 0:
        return None
    words = text.take(first_rows[:n_words])
    words = words.fill_null("") if words.null_count else words
    return pa.DictionaryArray.from_arrays(codes, words, safe=False)


@cache
def _spare_rows(n_bytes: int) -> pa.Array:
    """Bytes for the kernel to read past the last word, and a gap, so that there is a bitmap."""
    return pa.array([" " * n_bytes, None], pa.large_string())
