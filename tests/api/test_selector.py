import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

import rsreduce
from rsreduce import ReductSelector

X, Y = load_wine(return_X_y=True, as_frame=True)


@pytest.mark.filterwarnings("ignore:No features were selected")
@parametrize_with_checks([ReductSelector()])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_it_keeps_the_columns_that_reduce_finds():
    selector = ReductSelector(delta=0.15).set_output(transform="pandas").fit(X, Y)
    assert selector.reduct_ == rsreduce.reduce(X.assign(y=Y), delta=0.15).reduct
    kept = [name for name in X if name in selector.reduct_]
    pd.testing.assert_frame_equal(selector.transform(X), X[kept])
    from_arrays = ReductSelector(delta=0.15).fit(X.to_numpy(), Y.to_numpy())
    assert (from_arrays.get_support() == selector.get_support()).all()


def test_in_a_grid_search():
    pipeline = make_pipeline(ReductSelector(), DecisionTreeClassifier(random_state=0))
    grid = {"reductselector__delta": [0.05, 0.2]}
    search = GridSearchCV(pipeline, grid, cv=3, error_score="raise").fit(X, Y)
    assert search.best_score_ > 0.8
    assert search.best_estimator_[0].delta_ == search.best_params_["reductselector__delta"]


def test_text_sets_gaps_identifiers_and_a_shuffled_index():
    rows = np.arange(30)
    frame = pd.DataFrame(
        {"id": rows * 7, "y": ["u", None, "v"] * 10, "s": [{"a", "b"}, {"c"}] * 15},
        index=rows[::-1],
    )
    selector = ReductSelector().fit(frame, pd.Series(["NA", "EU"] * 15))
    assert selector.get_feature_names_out().tolist() == ["s"]
    assert selector.transform(frame)[0, 0] == {"a", "b"}
    assert ReductSelector(keep=[0], nominal=[0]).fit(frame, rows % 2).reduct_ == ["id"]
