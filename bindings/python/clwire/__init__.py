"""Signal chains as formulas, on any OpenCL device.

`evaluate` runs a formula once, a `Formula` again and again, and `stream` on block after block. Every function of the
formula language is also a function here, such as `clwire.spectrum`.
"""

from ._array import IQ16, Array, to_device
from ._context import Context, devices
from ._errors import Error, FormulaError
from ._formula import Formula, evaluate
from ._native import version as _version
from ._stream import Stream, stream
from .functions import *  # noqa: F403

__version__ = _version()
# Without the functions, which would hide Python's own `sum`, `len` and others.
__all__ = ["IQ16", "Array", "Context", "Error", "Formula", "FormulaError", "Stream"]
__all__ += ["devices", "evaluate", "stream", "to_device"]
