import numpy as np

from rsreduce.catalogue.frames import load_frame
from rsreduce.table.columns import NominalColumn, NumericColumn
from rsreduce.table.decision_table import DecisionTable


def table_of(columns, labels):
    classes, codes = np.unique(labels, return_inverse=True)
    return DecisionTable(tuple(columns), codes.astype(np.int32), tuple(map(str, classes)))


def numeric_table(values, labels):
    rows = np.array(values, dtype=float)
    return table_of((NumericColumn(f"a{i + 1}", x.copy()) for i, x in enumerate(rows.T)), labels)


def catalogue_table(name):
    frame, _ = load_frame(name)
    return numeric_table(frame.iloc[:, :-1], frame.iloc[:, -1])


def random_table(seed):
    """Reals, small whole numbers (hence ties and duplicates), symbols and missing cells."""
    generator = np.random.default_rng(seed)
    n = int(generator.integers(4, 90))
    columns = []
    for i, kind in enumerate(generator.integers(3, size=generator.integers(1, 7))):
        missing = generator.random(n) < generator.choice([0, 0.1])
        if kind == 0:
            codes = np.where(missing, -1, generator.integers(4, size=n)).astype(np.int32)
            columns.append(NominalColumn(f"a{i + 1}", codes, tuple("wxyz")))
        else:
            values = generator.random(n) if kind == 1 else generator.integers(6, size=n)
            columns.append(NumericColumn(f"a{i + 1}", np.where(missing, np.nan, values)))
    labels = generator.integers(generator.integers(2, 5), size=n)
    labels[:2] = 0, 1
    return table_of(columns, labels)
