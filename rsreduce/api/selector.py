"""A reducer as a scikit-learn feature selector."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator
from sklearn.feature_selection import SelectorMixin
from sklearn.utils import check_array, check_consistent_length, column_or_1d
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from rsreduce.api.reduce import reduce
from rsreduce.arrays import Mask


class ReductSelector(SelectorMixin, BaseEstimator):
    """Keeps the columns of a reduct. Their cells pass through unchanged.

    The parameters are those of `rsreduce.reduce`. In `nominal` and `keep`, a whole number is a
    column's index from 0, as everywhere in scikit-learn. Scaling, bins and a δ left open are learnt
    in `fit`.

    After `fit`, `support_` is the mask of the kept columns, `reduct_` their names in order of
    choice, `gamma_` their γ, `delta_` the δ used, and `result_` the whole `Result`.
    """

    def __init__(
        self,
        algorithm: str = "ONEPASS",
        *,
        relation: str | None = None,
        delta: float | None = None,
        bins: int | None = None,
        nominal: Sequence[str | int] | str | None = None,
        keep: Sequence[str | int] | str | None = None,
        missing_as_value: bool = False,
        keep_blank_rows: bool = False,
        label: object = None,
        time_limit: float | None = None,
        options: Mapping[str, Any] | None = None,
        threads: int = 1,
    ) -> None:
        self.algorithm = algorithm
        self.relation = relation
        self.delta = delta
        self.bins = bins
        self.nominal = nominal
        self.keep = keep
        self.missing_as_value = missing_as_value
        self.keep_blank_rows = keep_blank_rows
        self.label = label
        self.time_limit = time_limit
        self.options = options
        self.threads = threads

    def fit(self, X: Any, y: Any) -> Self:
        validate_data(self, X, y, skip_check_array=True)
        if not isinstance(X, pd.DataFrame):
            X = pd.DataFrame(check_array(X, dtype=None, ensure_all_finite="allow-nan"))
        y = column_or_1d(y, warn=True)
        check_consistent_length(X, y)
        if y.dtype != object:
            check_classification_targets(y)
        unnamed = (f"x{index}" for index in range(X.shape[1]))
        names = [name.strip() for name in getattr(self, "feature_names_in_", unnamed)]
        class_name = "y"
        while class_name in names:
            class_name += "_"
        frame = X.set_axis(names, axis=1).reset_index(drop=True)
        # As a category, a label such as NA is no gap.
        labels = pd.Series(y, name=class_name, dtype=None if y.dtype.kind in "iuf" else "category")
        frame = pd.concat([frame, labels], axis=1)
        parameters = self.get_params()
        for option in ("nominal", "keep"):
            parameters[option] = _by_name(parameters[option], names)
        self.result_ = reduce(frame, class_name, **parameters)
        self.reduct_ = self.result_.reduct
        self.gamma_, self.delta_ = self.result_.gamma, self.result_.delta
        self.support_ = np.isin(names, self.reduct_)
        return self

    def _get_support_mask(self) -> Mask:
        check_is_fitted(self)
        return self.support_

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.required = True
        tags.input_tags.allow_nan = tags.input_tags.string = True
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags


def _by_name(columns: Sequence[str | int] | str | None, names: Sequence[str]) -> Any:
    if columns is None or isinstance(columns, str):
        return columns
    return [column if isinstance(column, str) else names[column] for column in columns]
