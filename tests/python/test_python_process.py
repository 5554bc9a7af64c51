"""Living in Python's process: Ctrl-C, other threads, forks, and what is left behind."""

import gc
import os
import signal
import threading
import unittest
from ctypes import CDLL, byref, c_void_p

import numpy as np

import clwire
from clwire import _native

X = np.float32([1, 2])


class Process(unittest.TestCase):
    def held_context(self, **options):
        """A user event of OpenCL's holds its queue, until the function that comes with it is called."""
        context, opencl = clwire.Context(**options), CDLL("libOpenCL.so.1")
        owner, queue = c_void_p(), c_void_p()
        loan = _native.create("borrow_context", context.handle, byref(owner), None, byref(queue))
        self.addCleanup(_native.call, "release", loan)
        opencl.clCreateUserEvent.restype = c_void_p
        gate = c_void_p(opencl.clCreateUserEvent(owner, None))
        self.assertEqual(opencl.clEnqueueBarrierWithWaitList(queue, 1, byref(gate), None), 0)
        return context, lambda: opencl.clSetUserEventStatus(gate, 0)

    def test_ctrl_c_ends_a_wait_and_the_context_goes_on(self):
        context, release = self.held_context()
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        # That the timer's thread runs at all shows that the wait lets it.
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        with self.assertRaises(KeyboardInterrupt):
            clwire.evaluate("x + x", x=X, device=context)
        threading.Timer(0.3, release).start()
        self.assertEqual(clwire.evaluate("x + x", x=X + 1, device=context).tolist(), [4, 6])

    def test_ctrl_c_ends_a_call_that_is_not_cut_into_slices(self):
        context, release = self.held_context()
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        with self.assertRaises(KeyboardInterrupt):
            context._perform_aside(_native.library.clw_finish, (context.handle,))
        threading.Timer(0.3, release).start()
        self.assertEqual(clwire.evaluate("x[x > 1]", x=X, device=context).tolist(), [2])

    def test_ctrl_c_ends_the_wait_for_a_block(self):
        running = clwire.Stream("x + x", "f4", [2])
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
        with self.assertRaises(KeyboardInterrupt):
            running.pop()
        running.push(X)
        self.assertEqual(running.pop().tolist(), [2, 4])

    def test_a_timeout_is_the_callers(self):
        context, release = self.held_context(timeout_ms=200)
        with self.assertRaisesRegex(clwire.Error, "after 200 ms"):
            context.finish()
        release()

    def test_nothing_is_left_behind(self):
        context = clwire.Context()

        def held_after_work():
            for _ in range(20):
                clwire.Formula("x + x", device=context)(x=X)
                clwire.evaluate("x + x", x=clwire.to_device(X, context)[::-1])
                next(clwire.stream("x + x", [X] * 9, device=context))
                with self.assertRaises(clwire.FormulaError):
                    clwire.evaluate("x[i]", x=X, i=[5], device=context)
            gc.collect()
            return context.get_property("live_handles"), context.get_property("bytes_in_use")

        self.assertEqual(held_after_work(), (len(context.kept_formulas), 0))

    def test_a_forked_child_is_refused_and_does_not_hang(self):
        formula = clwire.Formula("x + x")
        formula(x=X)
        if (child := os.fork()) == 0:
            try:
                formula(x=X)
            except RuntimeError as error:
                os._exit("spawn" not in str(error))
            os._exit(2)
        self.assertEqual(os.waitpid(child, 0)[1], 0)
