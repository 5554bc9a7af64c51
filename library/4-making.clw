# Making arrays

def array(object, dtype=None):
    """A list of numbers, or of arrays of one shape, as one array.
    Stream: pointwise.
    Also: np.array np.asarray np.copy .copy
    >>> x = array([1, 2])
    >>> array([x, 2 * x])
    [[1, 2], [2, 4]]"""
    builtin

def full(shape, fill_value, dtype=None):
    """An array that has one value everywhere.
    Stream: pointwise.
    Also: np.full
    >>> x = array([1, 2])
    >>> x + full(x.shape, 0.5)
    [1.5, 2.5]"""
    builtin

def zeros(shape, dtype=None):
    """An array of 0.
    Stream: pointwise.
    Also: np.zeros
    >>> x = array([1, 2])
    >>> x + zeros(x.shape)
    [1, 2]"""
    return full(shape, 0.0, dtype)

def ones(shape, dtype=None):
    """An array of 1.
    Stream: pointwise.
    Also: np.ones
    >>> x = array([1, 2])
    >>> x + ones(x.shape)
    [2, 3]"""
    return full(shape, 1.0, dtype)

def arange(start=None, stop=None, step=1, dtype=None):
    """The values from start, in steps, that lie before stop. `arange(n)` counts from 0 to n - 1.
    Stream: continuous. It goes on from block to block where it meets the signal sample by sample, or has a length from
    `len` or `shape`.
    Also: np.arange
    >>> x = array([5, 5, 5])
    >>> x * arange(x.shape[-1])
    [0, 5, 10]"""
    builtin

def linspace(start, stop, num=50, endpoint=True, dtype=None):
    """num values in even steps from start to stop. Without `endpoint`, stop itself is left out.
    Stream: constant. With a length from `len` or `shape`, it has that of each block.
    Also: np.linspace
    >>> linspace(0, 1, 5)
    [0, 0.25, 0.5, 0.75, 1]"""
    builtin

def oscillator(frequency, n):
    """`exp(2j * pi * frequency * arange(n))`, with the frequency in cycles a sample. It keeps its phase in 64-bit
    integers, and so stays clean for any number of samples.
    Stream: continuous. It goes on from block to block where it meets the signal sample by sample, or has a length from
    `len` or `shape`. It keeps its phase when the frequency changes.
    >>> x = array([2, 2, 2])
    >>> x * oscillator(0.25, x.shape[-1])
    [2, 2j, -2]"""
    builtin

def window(name, n, parameter=nan):
    """LabVIEW's window of n points, periodic and unscaled. The name is a code of `clw_window`, or one of `rectangle
    hanning hamming blackman_harris exact_blackman blackman flat_top blackman_harris_4 blackman_harris_7 low_sidelobe
    blackman_nuttall triangle bartlett_hanning bohman parzen welch kaiser dolph_chebyshev gaussian`. The parameter is
    Kaiser's beta, which has no default, Dolph-Chebyshev's side lobes in dB, or the Gaussian's width.
    Stream: constant. With a length from `len` or `shape`, it has that of each block.
    >>> window(hanning, 4)
    [0, 0.5, 1, 0.5]"""
    builtin

def uniform(low=0, high=1, size, seed=0):
    """Random values from low to high, in an array of the shape `size`. They are the same at every run, until the seed
    changes. Each call in a text has its own.
    Stream: continuous. It goes on from block to block where it meets the signal sample by sample, or has a length from
    `len` or `shape`.
    >>> x = array([1, 2, 3])
    >>> x + floor(uniform(size=x.shape))
    [1, 2, 3]"""
    builtin

def normal(loc=0, scale=1, size, seed=0):
    """Gaussian noise of the mean `loc` and the standard deviation `scale`. Otherwise as `uniform`.
    Stream: continuous. It goes on from block to block where it meets the signal sample by sample, or has a length from
    `len` or `shape`.
    >>> x = array([1, 2, 3])
    >>> round(x + normal(scale=0.1, size=x.shape))
    [1, 2, 3]"""
    builtin

def zeros_like(a, dtype=None):
    """An array of 0 with the shape and the type of a.
    Stream: pointwise.
    Also: np.zeros_like
    >>> x = array([1, 2])
    >>> zeros_like(x)
    [0, 0]"""
    return zeros(array(a).shape, array(a).dtype if dtype is None else dtype)

def ones_like(a, dtype=None):
    """An array of 1 with the shape and the type of a.
    Stream: pointwise.
    Also: np.ones_like
    >>> x = array([1, 2])
    >>> ones_like(x)
    [1, 1]"""
    return ones(array(a).shape, array(a).dtype if dtype is None else dtype)

def eye(N, M=None, k=0, dtype=None):
    """A matrix of N rows and M columns, with 1 on the diagonal that lies k above the main one.
    Stream: constant.
    Also: np.eye
    >>> eye(2, 3, 1)
    [[0, 1, 0], [0, 0, 1]]"""
    columns = arange(N if M is None else M)
    return astype(where(columns - arange(N)[:, None] == k, 1.0, 0.0), dtype)

def diag(v, k=0):
    """The diagonal of a matrix, or the matrix that has a vector there. It lies k above the main one.
    Stream: constant.
    Also: np.diag
    >>> diag([[1, 2], [3, 4]])
    [1, 4]"""
    v = array(v)
    assert (v.ndim == 1) | (v.ndim == 2), f"v must be a vector or a matrix, not {v}"
    above, below = int(maximum(k, 0)), int(maximum(-k, 0))
    if v.ndim == 2:
        i = arange(maximum(minimum(v.shape[0] - below, v.shape[1] - above), 0))
        return v[i + below, i + above]
    n = len(v) + above + below
    return where(eye(n, n, k), pad(v, (above, below)), 0)
