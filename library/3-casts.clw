# Casts

def int8(x):
    """Converts to I8. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    Also: np.int8
    >>> x = array([-1.7, 300])
    >>> int8(x)
    [-1, 127]"""
    builtin

def int16(x):
    """Converts to I16. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    Also: np.int16
    >>> x = array([-1.7, 300])
    >>> int16(x)
    [-1, 300]"""
    builtin

def int32(x):
    """Converts to I32. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    Also: np.int32
    >>> x = array([-1.7, 300])
    >>> int32(x)
    [-1, 300]"""
    builtin

def int64(x):
    """Converts to I64. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    Also: np.int64
    >>> x = array([-1.7, 300])
    >>> int64(x)
    [-1, 300]"""
    builtin

def uint8(x):
    """Converts to U8. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    Also: np.uint8
    >>> x = array([-1.7, 300])
    >>> uint8(x)
    [0, 255]"""
    builtin

def uint16(x):
    """Converts to U16. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    Also: np.uint16
    >>> x = array([-1.7, 300])
    >>> uint16(x)
    [0, 300]"""
    builtin

def uint32(x):
    """Converts to U32. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    Also: np.uint32
    >>> x = array([-1.7, 300])
    >>> uint32(x)
    [0, 300]"""
    builtin

def uint64(x):
    """Converts to U64. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    Also: np.uint64
    >>> x = array([-1.7, 300])
    >>> uint64(x)
    [0, 300]"""
    builtin

def float32(x):
    """Converts to F32, which is single.
    Stream: pointwise.
    Also: np.float32
    >>> x = array([1, 2])
    >>> float32(x) / 4
    [0.25, 0.5]"""
    builtin

def float64(x):
    """Converts to F64, which is double.
    Stream: pointwise.
    Also: np.float64
    >>> x = array([1, 2])
    >>> float64(x) / 4
    [0.25, 0.5]"""
    builtin

def complex64(x):
    """Converts to C64, a pair of singles.
    Stream: pointwise.
    Also: np.complex64
    >>> x = array([1, 2])
    >>> complex64(x) / 4
    [0.25, 0.5]"""
    builtin

def complex128(x):
    """Converts to C128, a pair of doubles.
    Stream: pointwise.
    Also: np.complex128
    >>> x = array([1, 2])
    >>> complex128(x) / 4
    [0.25, 0.5]"""
    builtin

def astype(x, dtype):
    """Converts to a type: one of those above, `bool`, or `int`, `float` and `complex` for the widest. None changes
    nothing.
    Stream: pointwise.
    Also: np.astype .astype
    >>> x = array([-1.7, 300])
    >>> astype(x, int16)
    [-1, 300]"""
    builtin

def int(x):
    """A number rounded toward zero, for use as a length or an index. Of an array it is `int64`.
    Stream: pointwise.
    >>> x = array([1, 2])
    >>> x * int(2.9)
    [2, 4]"""
    builtin

def float(x):
    """A number or an array as floating point, in the precision that arithmetic would give it.
    Stream: pointwise.
    >>> x = array([1, 2])
    >>> float(x) / 4
    [0.25, 0.5]"""
    builtin
