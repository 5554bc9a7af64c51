# Casts

def int8(x):
    """Converts to I8. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    >>> x = array([-1.7, 300])
    >>> int8(x)
    [-1, 127]"""
    builtin

def int16(x):
    """Converts to I16. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    >>> x = array([-1.7, 300])
    >>> int16(x)
    [-1, 300]"""
    builtin

def int32(x):
    """Converts to I32. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    >>> x = array([-1.7, 300])
    >>> int32(x)
    [-1, 300]"""
    builtin

def int64(x):
    """Converts to I64. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    >>> x = array([-1.7, 300])
    >>> int64(x)
    [-1, 300]"""
    builtin

def uint8(x):
    """Converts to U8. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    >>> x = array([-1.7, 300])
    >>> uint8(x)
    [0, 255]"""
    builtin

def uint16(x):
    """Converts to U16. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    >>> x = array([-1.7, 300])
    >>> uint16(x)
    [0, 300]"""
    builtin

def uint32(x):
    """Converts to U32. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    >>> x = array([-1.7, 300])
    >>> uint32(x)
    [0, 300]"""
    builtin

def uint64(x):
    """Converts to U64. Floating values round toward zero and saturate; other integers wrap.
    Stream: pointwise.
    >>> x = array([-1.7, 300])
    >>> uint64(x)
    [0, 300]"""
    builtin

def float32(x):
    """Converts to F32, which is single.
    Stream: pointwise.
    >>> x = array([1, 2])
    >>> float32(x) / 4
    [0.25, 0.5]"""
    builtin

def float64(x):
    """Converts to F64, which is double.
    Stream: pointwise.
    >>> x = array([1, 2])
    >>> float64(x) / 4
    [0.25, 0.5]"""
    builtin

def complex64(x):
    """Converts to C64, a pair of singles.
    Stream: pointwise.
    >>> x = array([1, 2])
    >>> complex64(x) / 4
    [0.25, 0.5]"""
    builtin

def complex128(x):
    """Converts to C128, a pair of doubles.
    Stream: pointwise.
    >>> x = array([1, 2])
    >>> complex128(x) / 4
    [0.25, 0.5]"""
    builtin
