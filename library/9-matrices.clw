# Matrices

def solve(a, b):
    """The x for which a @ x is b. The matrices are the last two axes, of order 256 at most, and the other axes
    broadcast. b is one vector if it has one axis. A singular matrix is an error that names it.
    Stream: pointwise. Time may be an axis of the batch, or the columns of b.
    Also: np.linalg.solve
    >>> a = array([[2, 1], [1, 3]])
    >>> solve(a, [4, 7])
    [1, 2]"""
    builtin

def inv(a):
    """The inverse of each matrix. To apply it, `solve` is quicker and more accurate.
    Stream: pointwise. Time may be an axis of the batch.
    Also: np.linalg.inv
    >>> a = array([[2, 1], [1, 1]])
    >>> inv(a)
    [[1, -1], [-1, 2]]"""
    a = array(a)
    assert a.ndim >= 2, f"expected a matrix or a batch of them, not {a}"
    i = arange(a.shape[-1])
    return solve(a, i[:, None] == i)

def cholesky(a, upper=False):
    """The lower triangle L for which L @ conj(L).T is a, from a's own lower triangle; or with `upper`, conj(L).T from
    the upper one. A matrix that is not positive definite is an error that names it.
    Stream: pointwise. Time may be an axis of the batch.
    Also: np.linalg.cholesky
    >>> a = array([[4, 2], [2, 10]])
    >>> cholesky(a)
    [[2, 0], [1, 3]]"""
    builtin

def qr(a, mode="reduced"):
    """Q with orthonormal columns and an upper triangle R, whose product is a. The mode "complete" makes Q square, and
    "r" gives R alone.
    Stream: pointwise. Time may be an axis of the batch. If it is the rows, the factors are those of each block.
    Also: np.linalg.qr
    Results: ...
    >>> a = array([[3, 5], [4, 10]])
    >>> qr(a).R
    [[-5, -11], [0, 2]]"""
    builtin

def eigh(a, UPLO="L"):
    """The rising eigenvalues of a real symmetric or complex Hermitian matrix, and its eigenvectors as columns. It reads
    the lower triangle, or with "U" the upper one.
    Stream: pointwise. Time may be an axis of the batch.
    Also: np.linalg.eigh
    Results: eigenvalues eigenvectors
    >>> a = array([[2, 1], [1, 2]])
    >>> abs2(eigh(a).eigenvectors)
    [[0.5, 0.5], [0.5, 0.5]]"""
    builtin

def eigvalsh(a, UPLO="L"):
    """The eigenvalues of `eigh` alone.
    Stream: pointwise. Time may be an axis of the batch.
    Also: np.linalg.eigvalsh
    >>> a = array([[2, 1], [1, 2]])
    >>> eigvalsh(a)
    [1, 3]"""
    return eigh(a, UPLO).eigenvalues

def svd(a, full_matrices=True, compute_uv=True, hermitian=False):
    """The singular value decomposition: a is (U * S) @ Vh, and S falls. With `full_matrices` U and Vh are square, and
    without `compute_uv` it gives S alone.
    Stream: pointwise. Time may be an axis of the batch. If it is the rows or the columns, the factors are those of each
    block.
    Also: np.linalg.svd
    Results: ...
    >>> a = array([[3, 0], [4, 5]])
    >>> svd(a).S ** 2
    [45, 5]"""
    builtin

def lstsq(a, b, rcond=None):
    """The shortest x for which a @ x is nearest to b; the sum of the squared residuals for each column of b, whatever
    the rank; the rank; and the singular values. Those up to `rcond` times the greatest count as 0, and by default also
    those that are lost in rounding. a may have any number of rows. Batches are as for `solve`.
    Stream: pointwise. Time may be an axis of the batch, or the columns of b. If it is the rows, each block has a fit.
    Also: np.linalg.lstsq
    >>> a = array([[0, 1], [1, 1], [2, 1]])
    >>> lstsq(a, [1, 2, 6]).x
    [2.5, 0.5]"""
    a, b = array(a), array(b)
    assert a.ndim >= 2 and b.ndim >= 1, f"a must be a matrix, and b a vector or a matrix, unlike {a} and {b}"
    is_vector = b.ndim == 1
    sides = b[:, None] if is_vector else b
    m, n = a.shape[-2:]
    assert sides.shape[-2] == m, f"{a} and {b} clash: b needs a row for each of a's"
    if is_vector and a.ndim == 2 and n < 256:
        # One pass over the rows leaves a small triangle that has the same answer.
        triangle = qr(concatenate((a, sides), -1), "r")
        a, sides = triangle[:, :n], triangle[:, n:]
    u, s, vh = svd(a, False)
    epsilon = 2 ** -23 if s.dtype == float32 else 2 ** -52
    greatest = s[..., :1]
    if rcond is not None:
        least = rcond if rcond >= 0 else epsilon
    elif s.shape[-1] < n:
        least = epsilon * (4 + sqrt(n))
    else:
        # Rounding changes a column by a share of its own length, so a small column is not lost beside a large one.
        columns = sum(abs2(vh * (s / where(greatest > 0, greatest, 1))[..., None]), -2, keepdims=True)
        least = epsilon * (4 + sqrt(n)) * sqrt(sum(abs2(vh) * columns, -1)) + 4 * epsilon ** 2
    if rcond is None:
        least = maximum(least, 2 ** -52 * maximum(m, n))
    is_lost = s <= least * greatest
    along = where(is_lost[..., None], 0, swapaxes(conj(u), -1, -2) @ sides)
    x = swapaxes(conj(vh), -1, -2) @ (along / where(is_lost, 1, s)[..., None])
    x = x[..., 0] if is_vector else x
    residuals = sum(abs2(sides - u @ along), -2)
    rank = sum(~is_lost, -1)
    return x, residuals, rank, s

def polyfit(x, y, deg, rcond=None, full=False, w=None, cov=False):
    """The polynomial of degree `deg` that is nearest to y at the places x, highest power first. Each column of y has
    its own. `w` weights the residuals before they are squared. With no more than `deg` different places, many
    polynomials are equally near, and NumPy may give another of them.
    Stream: per block. Time may also be the columns of y, as in polyfit(arange(64), frames(x, 64).T, 2), which runs on.
    Also: np.polyfit
    >>> x = array([1, 2, 6])
    >>> polyfit(linspace(0, 2, len(x)), x, 1)
    [2.5, 0.5]"""
    assert rcond is None, "rcond is not built; lstsq has it"
    assert not full, "full=True is not built; lstsq gives the residuals, the rank and the singular values"
    assert not cov, "cov is not built"
    assert deg >= 0 and deg <= 32 and deg % 1 == 0, f"deg is {deg}; use a whole number from 0 to 32"
    x, y = array(x), array(y)
    assert x.ndim == 1 and (y.ndim == 1 or y.ndim == 2), f"x needs one axis and y one or two, unlike {x} and {y}"
    assert len(x) == len(y), f"{x} and {y} clash: y needs a row for each place"
    if y.ndim == 1:
        # In a stream, a ramp runs on or starts again according to what it meets. So all of the fit sees the same one.
        x = where(isnan(y), x, x)
    # The fit is over places from -1 to 1, whose powers differ enough for single precision, wherever x lies.
    half = (max(x) - min(x)) / 2
    middle = min(x) + half
    half = where(half > 0, half, 1)
    i = arange(int(deg) + 1)
    k = flip(i)
    powers = prod(where(i < k[:, None], ((x - middle) / half)[:, None, None], 1), -1)
    if w is not None:
        w = array(w)
        assert w.ndim == 1 and len(w) == len(x), f"{x} and {w} clash: w needs a weight for each place"
        powers, y = powers * w[:, None], y * (w if y.ndim == 1 else w[:, None])
    # By the binomial theorem, power k of those places has this much of power j of x.
    j = k[:, None]
    binomials = prod(where(i < j[..., None], (k[:, None] - i) / (i + 1), 1), -1)
    return (binomials * (-middle / half) ** maximum(k - j, 0) * half ** -j) @ lstsq(powers, y).x

def polyval(p, x):
    """The polynomial p, highest power first, at x. The rows of a p with several axes broadcast with x.
    Stream: pointwise.
    Also: np.polyval
    >>> x = array([0, 1, 2])
    >>> polyval([0.5, 0, 1], x)
    [1, 1.5, 3]"""
    builtin

def cov(m, y=None, rowvar=True, bias=False, ddof=None, fweights=None, aweights=None, dtype=None):
    """The covariance of each row with each, whose values are the observations; without `rowvar`, of the columns. `y`
    has more variables. It divides by the count less `ddof`, which is 1, or 0 with `bias`. Leading axes are a batch.
    Stream: per block. With time as an axis of the batch it runs on, as in cov(swapaxes(frames(x, 256), 0, 1)).
    Also: np.cov
    >>> x = array([[0, 1, 2], [4, 2, 0]])
    >>> cov(x)
    [[1, -2], [-2, 4]]"""
    assert fweights is None and aweights is None, "fweights and aweights are not built"
    m = array(m, dtype)
    assert m.ndim > 0, f"expected an array with an axis, not {m}"
    m = m[None] if m.ndim == 1 else m if rowvar else swapaxes(m, -1, -2)
    if y is not None:
        y = array(y, dtype)
        m = concatenate((m, y[None] if y.ndim == 1 else y if rowvar else swapaxes(y, -1, -2)), -2)
    deviations = m - mean(m, -1, keepdims=True)
    count = m.shape[-1] - (ddof if ddof is not None else 0 if bias else 1)
    c = deviations @ swapaxes(conj(deviations), -1, -2) / maximum(count, 0)
    return c[0, 0] if m.ndim == 2 and len(m) == 1 else c

def norm(x, ord=None, axis=None, keepdims=False):
    """The length of vectors along an axis, or the norm of matrices along two; by default the root of the sum of all
    squared magnitudes. `ord` is a vector's power, such as 1 or inf, and for matrices one of "fro", "nuc", 1, 2, inf and
    their negatives.
    Stream: per block.
    Also: np.linalg.norm
    >>> x = array([3, 4])
    >>> norm(x, axis=-1)
    5"""
    x = array(x)
    axes = x.ndim if axis is None else array(axis).size
    assert axes == 1 or axes == 2 or (axis is None and ord is None), f"name one axis or two of {x}"
    if ord is None or (axes == 1 and ord == 2) or (axes == 2 and ord == "fro"):
        return sqrt(sum(abs2(1.0 * x if x.dtype.kind != "c" else x), axis, keepdims))
    sizes = 1.0 * abs(x)
    if axes == 1:
        assert ord != "fro" and ord != "nuc", f"ord is {ord}, which is a norm of matrices; name two axes"
        if ord == inf or ord == -inf:
            return max(sizes, axis, keepdims) if ord > 0 else min(sizes, axis, keepdims)
        if ord == 0:
            return sum(where(sizes == 0, sizes, 1), axis, keepdims)
        return sum(sizes, axis, keepdims) if ord == 1 else sum(sizes ** ord, axis, keepdims) ** (1 / ord)
    rows, columns = (0, 1) if axis is None else axis
    if ord == "nuc" or ord == 2 or ord == -2:
        s = svd(moveaxis(x, (rows, columns), (-2, -1)), compute_uv=False)
        parts = moveaxis(s[..., None], (-2, -1), (rows, columns))
    else:
        is_known = ord == 1 or ord == -1 or ord == inf or ord == -inf
        assert is_known, f"ord is {ord}; a matrix has 'fro', 'nuc', 1, -1, 2, -2, inf and -inf"
        parts = sum(sizes, rows if abs(ord) == 1 else columns, keepdims=True)
    if ord == "nuc":
        return sum(parts, axis, keepdims)
    return max(parts, axis, keepdims) if ord > 0 else min(parts, axis, keepdims)
