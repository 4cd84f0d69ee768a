"""Names for the array types that cross module borders."""

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]
Codes = NDArray[np.int32]
Indices = NDArray[np.int64]
Floats = NDArray[np.float64]
Words = NDArray[np.uint64]
