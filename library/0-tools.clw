# Tools of the library

# A function whose name starts with _ is for the library alone. It is not listed, and a formula cannot call it.

def _kind(value):
    "One of 'word', 'number', 'tuple' and 'other'."
    builtin

def _has_prefix():
    "Whether the user's call has a prefix such as `signal.`, and so must mean just what it means there."
    builtin

def _joined(first, second):
    "Two tuples as one, for a shape."
    builtin

def _whole_length(x):
    "The length of the last axis; inf where it goes on from block to block."
    builtin

def _running_on(x):
    "x itself. Within this call of the library, what follows a stream's signal follows its end, and not each block."
    builtin

def _scipy_window(window, n):
    "The periodic window of SciPy's name or ours, alone or in a tuple with its parameter."
    builtin

def _wide(x):
    "x as a time, a phase or a frequency: work on it keeps the digits of double until it meets samples."
    builtin

def _as_precise_as(y, x):
    "y in the precision in which x is computed."
    builtin

def _spaced(y, x, factor=1, reciprocal=False):
    """y itself. It declares the step of its last axis, where that does not follow from the operations: `factor` times
    the step of x's last axis, or with `reciprocal` over it."""
    builtin
