"""The libraries that clwire is compared with, behind the few names that the chains use."""

import importlib
from collections.abc import Callable
from typing import Any

import numpy as np


class Peer:
    """NumPy with SciPy, on one thread as they come. A function that a library lacks raises NotImplementedError."""

    name = "NumPy"
    modules = "numpy", "scipy"

    def __init__(self) -> None:
        self.np = importlib.import_module(self.modules[0])
        self.fft, self.signal = (importlib.import_module(f"{self.modules[1]}.{name}") for name in ("fft", "signal"))

    def prepared(self, function: Callable[..., Any]) -> Callable[..., Any]:
        return lambda **arrays: function(self, **arrays)

    def wait(self, result: Any) -> None:
        pass

    def to_host(self, array: Any) -> Any:
        return np.asarray(array)

    def release_memory(self) -> None:
        pass

    def function(self, name: str, module: str = "signal") -> Any:
        functions = importlib.import_module(f"{self.modules[1]}.{module}")
        if not hasattr(functions, name):
            raise NotImplementedError(name)
        return getattr(functions, name)

    def frames(self, x: Any, length: int, hop: int) -> Any:
        shape = (*x.shape[:-1], (x.shape[-1] - length) // hop + 1, length)
        return self.np.lib.stride_tricks.as_strided(x, shape, (*x.strides[:-1], hop * x.strides[-1], x.strides[-1]))

    def contiguous(self, x: Any, dtype: str) -> Any:
        return x.astype(dtype, order="C")

    def hilbert(self, x: Any) -> Any:
        return self.signal.hilbert(x)

    def oscillator(self, frequency: float, count: int) -> Any:
        return self.np.exp(2j * np.pi * frequency * self.np.arange(count))

    def histogram(self, x: Any, bins: int, ends: tuple[int, int]) -> Any:
        return self.np.histogram(x, bins, ends)[0]

    def fir(self, x: Any, h: Any, step: int) -> Any:
        """By the function that suits the number of taps."""
        count = -(-x.shape[-1] // step)
        if step > 1:
            return self.signal.upfirdn(h, x, 1, step)[..., :count]
        if len(h) > 64:
            return self.signal.oaconvolve(x, h[None], axes=-1)[..., :count]
        return self.signal.lfilter(h, self.np.ones(1, h.dtype), x)


class CuPy(Peer):
    name = "CuPy"
    modules = "cupy", "cupyx.scipy"

    def wait(self, result: Any) -> None:
        self.np.cuda.Device().synchronize()

    def to_host(self, array: Any) -> Any:
        return array.get()

    def release_memory(self) -> None:
        self.np.fft.config.get_plan_cache().clear()
        self.np.get_default_memory_pool().free_all_blocks()


class Jax(Peer):
    name = "JAX"
    modules = "jax.numpy", "jax.scipy"

    def __init__(self) -> None:
        super().__init__()
        self.jax, self.fft = importlib.import_module("jax"), self.np.fft
        self.jax.config.update("jax_enable_x64", True)
        self.jax.config.update("jax_default_matmul_precision", "highest")

    def prepared(self, function: Callable[..., Any]) -> Callable[..., Any]:
        compiled: Callable[..., Any] = self.jax.jit(super().prepared(function))
        return compiled

    def wait(self, result: Any) -> None:
        self.jax.block_until_ready(result)

    def frames(self, x: Any, length: int, hop: int) -> Any:
        starts = hop * self.np.arange((x.shape[-1] - length) // hop + 1, dtype="i4")
        return x[..., starts[:, None] + self.np.arange(length, dtype="i4")]

    def contiguous(self, x: Any, dtype: str) -> Any:
        return x.astype(dtype)

    def hilbert(self, x: Any) -> Any:
        n = x.shape[-1]
        gains = np.r_[1, np.full(n // 2 - 1, 2), 1, np.zeros(n // 2 - 1)].astype(x.dtype)
        return self.fft.ifft(self.fft.fft(x) * gains)

    def histogram(self, x: Any, bins: int, ends: tuple[int, int]) -> Any:
        raise NotImplementedError("its counts are floating, and stop growing")

    def fir(self, x: Any, h: Any, step: int) -> Any:
        if step > 1:
            raise NotImplementedError("it has no polyphase filter")
        if len(h) > 64:
            return self.jax.vmap(lambda row: self.signal.fftconvolve(row, h)[: len(row)])(x)
        return self.jax.vmap(lambda row: self.np.convolve(row, h)[: len(row)])(x)
