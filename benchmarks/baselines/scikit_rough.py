"""scikit-rough's greedy heuristic, run in an environment of its own.

It needs an older scikit-learn than ours. Run as a script, this file is the other side.
"""

import json
import subprocess
import sys
import tempfile
import time
import venv
from functools import cache
from pathlib import Path

import numpy as np

_ENVIRONMENT = Path(__file__).parents[2] / ".venv-scikit-rough"
_REQUIREMENTS = ["scikit-rough==0.1.3", "scikit-learn<1.7"]
_REPEATS, _SECONDS = 15, 2.0


def run_peer(codes: np.ndarray, labels: np.ndarray) -> tuple[float, list[int]]:
    """The peer's least seconds on objects × attributes of codes, and its reduct."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.npz"
        np.savez(path, codes=codes.astype(np.int64), labels=labels.astype(np.int64))
        # Isolated, or this folder's modules would come first on its path.
        answer = subprocess.check_output([_python(), "-I", __file__, path])
    seconds, reduct = json.loads(answer)
    return seconds, reduct


@cache
def _python() -> Path:
    python = _ENVIRONMENT / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    if not _ENVIRONMENT.exists():
        venv.create(_ENVIRONMENT, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "-q", *_REQUIREMENTS], check=True)
    return python


def _time_peer(path: str) -> None:
    from skrough.algorithms.reducts import get_approx_reduct_greedy_heuristic
    from skrough.disorder_measures import gini_impurity

    codes, labels = np.load(path).values()
    times = []
    # The first call compiles.
    while len(times) < _REPEATS and sum(times[1:]) < _SECONDS:
        start = time.perf_counter()
        (reduct,) = get_approx_reduct_greedy_heuristic(
            codes, labels, disorder_fun=gini_impurity, epsilon=0.0, seed=0
        )
        times.append(time.perf_counter() - start)
    print(json.dumps([min(times), [int(attribute) for attribute in reduct.attrs]]))


if __name__ == "__main__":
    _time_peer(sys.argv[1])
