# Arithmetic

def abs(x):
    """The magnitude, of real or complex values.
    Stream: pointwise.
    Also: np.abs np.absolute
    >>> x = array([-2, 3 + 4j])
    >>> abs(x)
    [2, 5]"""
    builtin

def abs2(x):
    """The square of the magnitude, which is a sample's power. It takes no root, and so is faster than `abs`.
    Stream: pointwise.
    >>> x = array([-2, 3 + 4j])
    >>> abs2(x)
    [4, 25]"""
    builtin

def angle(z):
    """The phase in radians, from -pi to pi.
    Stream: pointwise.
    Also: np.angle
    >>> x = array([1, 1j, -1])
    >>> angle(x)
    [0, 1.571, 3.142]"""
    builtin

def conj(x):
    """The complex conjugate.
    Stream: pointwise.
    Also: np.conj np.conjugate .conj .conjugate
    >>> x = array([1 + 2j, 3])
    >>> conj(x)
    [1 - 2j, 3]"""
    builtin

def real(val):
    """The real part, as `val.real`.
    Stream: pointwise.
    Also: np.real
    >>> x = array([1 + 2j, 3])
    >>> real(x)
    [1, 3]"""
    builtin

def imag(val):
    """The imaginary part, as `val.imag`.
    Stream: pointwise.
    Also: np.imag
    >>> x = array([1 + 2j, 3])
    >>> imag(x)
    [2, 0]"""
    builtin

def square(x):
    """Each value times itself.
    Stream: pointwise.
    Also: np.square
    >>> x = array([2, -3])
    >>> square(x)
    [4, 9]"""
    return x ** 2

def power(x1, x2):
    """`x1 ** x2`.
    Stream: pointwise.
    Also: np.power np.pow
    >>> x = array([2, -3])
    >>> power(x, 3)
    [8, -27]"""
    return x1 ** x2

def sqrt(x):
    """The square root. It takes complex values too.
    Stream: pointwise.
    Also: np.sqrt
    >>> x = array([4, 2])
    >>> sqrt(x)
    [2, 1.414]"""
    builtin

def exp(x):
    """e to the power of x. It takes complex values too.
    Stream: pointwise.
    Also: np.exp
    >>> x = array([0, 1])
    >>> exp(x)
    [1, 2.718]"""
    builtin

def exp2(x):
    """2 to the power of x.
    Stream: pointwise.
    Also: np.exp2
    >>> x = array([3, -1])
    >>> exp2(x)
    [8, 0.5]"""
    builtin

def expm1(x):
    """`exp(x) - 1`, with all its digits where x is small.
    Stream: pointwise.
    Also: np.expm1
    >>> x = array([1e-09, 1])
    >>> expm1(x)
    [1e-09, 1.718]"""
    builtin

def log(x):
    """The natural logarithm. It takes complex values too.
    Stream: pointwise.
    Also: np.log
    >>> x = array([1, 10])
    >>> log(x)
    [0, 2.303]"""
    builtin

def log2(x):
    """The logarithm to base 2. It takes complex values too.
    Stream: pointwise.
    Also: np.log2
    >>> x = array([1, 8])
    >>> log2(x)
    [0, 3]"""
    builtin

def log10(x):
    """The logarithm to base 10. It takes complex values too.
    Stream: pointwise.
    Also: np.log10
    >>> x = array([1, 1000])
    >>> log10(x)
    [0, 3]"""
    builtin

def log1p(x):
    """`log(1 + x)`, with all its digits where x is small.
    Stream: pointwise.
    Also: np.log1p
    >>> x = array([1e-09, 1])
    >>> log1p(x)
    [1e-09, 0.6931]"""
    builtin

def sin(x):
    """The sine of radians. It takes complex values too.
    Stream: pointwise.
    Also: np.sin
    >>> x = array([0, 1])
    >>> sin(x)
    [0, 0.8415]"""
    builtin

def cos(x):
    """The cosine of radians. It takes complex values too.
    Stream: pointwise.
    Also: np.cos
    >>> x = array([0, 1])
    >>> cos(x)
    [1, 0.5403]"""
    builtin

def tan(x):
    """The tangent of radians. It takes complex values too.
    Stream: pointwise.
    Also: np.tan
    >>> x = array([0, 1])
    >>> tan(x)
    [0, 1.557]"""
    builtin

def arcsin(x):
    """The inverse sine, in radians.
    Stream: pointwise.
    Also: np.arcsin
    >>> x = array([0, 1])
    >>> arcsin(x)
    [0, 1.571]"""
    builtin

def arccos(x):
    """The inverse cosine, in radians.
    Stream: pointwise.
    Also: np.arccos
    >>> x = array([0, 1])
    >>> arccos(x)
    [1.571, 0]"""
    builtin

def arctan(x):
    """The inverse tangent, in radians.
    Stream: pointwise.
    Also: np.arctan
    >>> x = array([0, 1])
    >>> arctan(x)
    [0, 0.7854]"""
    builtin

def arctan2(x1, x2):
    """The angle of the point that lies x1 up and x2 across, from -pi to pi.
    Stream: pointwise.
    Also: np.arctan2
    >>> x = array([1, -1])
    >>> arctan2(x, -1)
    [2.356, -2.356]"""
    builtin

def hypot(x1, x2):
    """`sqrt(x1**2 + x2**2)`, without overflow on the way.
    Stream: pointwise.
    Also: np.hypot
    >>> x = array([3, 0])
    >>> hypot(x, 4)
    [5, 4]"""
    builtin

def sinh(x):
    """The hyperbolic sine. It takes complex values too.
    Stream: pointwise.
    Also: np.sinh
    >>> x = array([0, 1])
    >>> sinh(x)
    [0, 1.175]"""
    builtin

def cosh(x):
    """The hyperbolic cosine. It takes complex values too.
    Stream: pointwise.
    Also: np.cosh
    >>> x = array([0, 1])
    >>> cosh(x)
    [1, 1.543]"""
    builtin

def tanh(x):
    """The hyperbolic tangent. It takes complex values too.
    Stream: pointwise.
    Also: np.tanh
    >>> x = array([0, 1])
    >>> tanh(x)
    [0, 0.7616]"""
    builtin

def arcsinh(x):
    """The inverse hyperbolic sine.
    Stream: pointwise.
    Also: np.arcsinh
    >>> x = array([0, 1])
    >>> arcsinh(x)
    [0, 0.8814]"""
    builtin

def arccosh(x):
    """The inverse hyperbolic cosine.
    Stream: pointwise.
    Also: np.arccosh
    >>> x = array([1, 2])
    >>> arccosh(x)
    [0, 1.317]"""
    builtin

def arctanh(x):
    """The inverse hyperbolic tangent.
    Stream: pointwise.
    Also: np.arctanh
    >>> x = array([0, 0.5])
    >>> arctanh(x)
    [0, 0.5493]"""
    builtin

def erf(x):
    """The error function.
    Stream: pointwise.
    Also: scipy.special.erf
    >>> x = array([0, 1])
    >>> erf(x)
    [0, 0.8427]"""
    builtin

def sinc(x):
    """`sin(pi * x) / (pi * x)`, and 1 at 0.
    Stream: pointwise.
    Also: np.sinc
    >>> x = array([0, 0.5])
    >>> sinc(x)
    [1, 0.6366]"""
    builtin

def deg2rad(x):
    """Degrees as radians.
    Stream: pointwise.
    Also: np.deg2rad np.radians
    >>> x = array([90, 180])
    >>> deg2rad(x)
    [1.571, 3.142]"""
    builtin

def rad2deg(x):
    """Radians as degrees.
    Stream: pointwise.
    Also: np.rad2deg np.degrees
    >>> x = array([0, 1])
    >>> rad2deg(x)
    [0, 57.3]"""
    builtin

def sign(x):
    """-1, 0 or 1.
    Stream: pointwise.
    Also: np.sign
    >>> x = array([-2.5, 0, 4])
    >>> sign(x)
    [-1, 0, 1]"""
    builtin

def floor(x):
    """Rounds down.
    Stream: pointwise.
    Also: np.floor
    >>> x = array([-1.5, 2.5])
    >>> floor(x)
    [-2, 2]"""
    builtin

def ceil(x):
    """Rounds up.
    Stream: pointwise.
    Also: np.ceil
    >>> x = array([-1.5, 2.5])
    >>> ceil(x)
    [-1, 3]"""
    builtin

def trunc(x):
    """Rounds toward zero.
    Stream: pointwise.
    Also: np.trunc
    >>> x = array([-1.5, 2.5])
    >>> trunc(x)
    [-1, 2]"""
    builtin

def rint(x):
    """Rounds to the nearest whole number, and of two to the even one.
    Stream: pointwise.
    Also: np.rint
    >>> x = array([-1.5, 2.5])
    >>> rint(x)
    [-2, 2]"""
    builtin

def round(a, decimals=0):
    """As `rint`, to so many decimal places. A negative number rounds to tens, hundreds and so on.
    Stream: pointwise.
    Also: np.round np.around .round
    >>> x = array([1.26, -0.51])
    >>> round(x, 1)
    [1.3, -0.5]"""
    builtin

def bitwise_xor(x1, x2):
    """The exclusive or of the bits of integers.
    Stream: pointwise.
    Also: np.bitwise_xor
    >>> x = array([1, 6])
    >>> bitwise_xor(int16(x), 3)
    [2, 5]"""
    return array(x1) ^ x2
