"""Bit operations that numba lacks. Callable from kernels only."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import intrinsic


@intrinsic
def _popcount(typing_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), generate


@intrinsic
def _lowest_bit(typing_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), generate


popcount: Any = _popcount
lowest_bit: Any = _lowest_bit
# numba tests a signed index for being negative at every use; this spares a hot loop the test.
unsigned: Any = np.uint64
