"""A table as points, for the two relations that measure distance."""

import numpy as np

from rsreduce.arrays import Floats
from rsreduce.table.columns import NominalColumn
from rsreduce.table.decision_table import DecisionTable

# On whole-number data many distances equal the threshold exactly; rounding must not decide them.
RADIUS_SLACK = 1 + 1e-9


def as_points(scaled: DecisionTable) -> tuple[Floats, Floats]:
    """Coordinates (objects × attributes) and a cap per attribute.

    An attribute adds min(difference², cap) to a squared distance. A symbol's coordinate is its
    code and its cap 1, so that symbols differ by 0 or 1; a number's cap is infinite.
    """
    coordinates = np.empty((scaled.n_attributes, scaled.n_objects))
    caps = np.full(scaled.n_attributes, np.inf)
    for position, column in enumerate(scaled.columns):
        if isinstance(column, NominalColumn):
            coordinates[position], caps[position] = column.codes, 1.0
        else:
            coordinates[position] = column.values
    return coordinates.T, caps
