"""Batches of small matrices, in both schedules.

Factors are judged as LAPACK's own tests judge them: a residual in the 1-norm, over the order and the type's epsilon.
"""

import numpy as np
from streaming import StreamCase, cut, open_stream, random_cuts, results_of
from test_manual import listed

import clwire

CONTEXTS = {schedule: clwire.Context(schedule=schedule) for schedule in ("gpu", "cpu")}
THRESHOLD = 10  # LAPACK's tests allow 30
TYPES = ("f4", "c8", "f8", "c16")


def wide(x):
    """Long double has the range and the digits for a residual of doubles."""
    return np.asarray(x).astype(np.clongdouble if np.iscomplexobj(x) else np.longdouble)


def adjoint(a):
    return np.conj(np.swapaxes(a, -1, -2))


def size(a):
    return np.abs(wide(a)).sum(-2).max(-1, initial=0)


def epsilon(x):
    return np.finfo(x.dtype).eps


class MatrixCase(StreamCase):
    def setUp(self):
        super().setUp()
        self.random = np.random.default_rng(20)

    def noise(self, dtype, *shape):
        values = self.random.normal(size=(*shape, 2)).view("c16")[..., 0]
        return (values if dtype[0] == "c" else values.real).astype(dtype)

    def with_values(self, dtype, m, n, values, is_hermitian=False):
        """In double: a matrix that has these singular values or eigenvalues."""
        kind = "c16" if dtype[0] == "c" else "f8"
        u, v = (np.linalg.qr(self.noise(kind, rows, len(values)))[0] for rows in (m, n))
        return (u * values) @ adjoint(u if is_hermitian else v)

    def regular(self, dtype, m, n, is_hermitian=False):
        """Well and badly conditioned ones, near the ends of the type's range too, and with badly scaled lines."""
        k, limits = min(m, n), np.finfo(dtype)
        plain, hard = (np.geomspace(1, least, k) for least in (0.5, 300 * limits.eps))
        a, b = (self.with_values(dtype, m, n, values, is_hermitian) for values in (plain, hard))
        rows, columns = (self.random.permutation(np.geomspace(1e-5, 1e5, count)) for count in (m, n))
        scaled = [a * rows * rows[:, None]] if is_hermitian else [a * rows[:, None], a * columns]
        extreme = [a * float(limits.tiny / limits.eps), a * float(limits.max / 1e3)]
        return np.stack([a, b, np.eye(m, n), *scaled, *extreme]).astype(dtype)

    def any_kind(self, dtype, m, n, is_hermitian=False):
        """Also deficient ones, and those with equal or clustered values."""
        k = min(m, n)
        spectra = [
            np.arange(k) < (k + 1) // 2,
            np.geomspace(1, 1e-25, k),
            (-1.0) ** np.arange(k),
            1 + 1e-6 * np.arange(k),
        ]
        more = [self.with_values(dtype, m, n, values, is_hermitian) for values in spectra]
        more += [np.zeros((m, n)), np.ones((m, n)), np.eye(m, n)[::-1], np.eye(m, n, 1) + np.eye(m, n, -1)]
        more.append(np.outer(np.arange(m) % 3, np.arange(n) % 3))
        return np.concatenate([self.regular(dtype, m, n, is_hermitian), np.stack(more).astype(dtype)])

    def each_result(self, text, names=("",), **inputs):
        for schedule, context in CONTEXTS.items():
            self.story = f"{text}, {schedule} schedule, {[(x.dtype, x.shape) for x in inputs.values()]}"
            yield [np.asarray(each) for each in clwire.Formula(text, results=names, device=context)(**inputs)]

    def assert_small(self, residual, scale, like, order):
        allowed = THRESHOLD * max(order, 1) * wide(epsilon(like)) * scale
        if not np.all(residual <= allowed):
            self.fail(f"{self.story}: the ratios are {THRESHOLD * residual / allowed}")

    def assert_orthonormal(self, q):
        self.assert_small(size(adjoint(wide(q)) @ q - np.eye(q.shape[-1])), 1, q, min(q.shape[-2], 256))

    def assert_like(self, actual, expected):
        for ours, theirs in zip(actual, expected, strict=True):
            self.assertEqual((ours.dtype, ours.shape), (theirs.dtype, theirs.shape), self.story)

    def check_solve(self, dtype, n, sides):
        a = self.regular(dtype, n, n)
        b = (a @ self.noise(dtype, n, sides)).astype(dtype)
        for (x,) in self.each_result("np.linalg.solve(a, b)", a=a, b=b):
            self.assert_like([x], [b])
            self.assert_small(size(wide(a) @ x - b), size(a) * size(x), a, min(n, 8))

    def check_cholesky(self, dtype, n):
        a = self.regular(dtype, n, n, is_hermitian=True)
        unread = np.triu(np.full_like(a, np.nan), 1)
        for (lower,) in self.each_result("np.linalg.cholesky(a)", a=a + unread):
            self.assert_like([lower], [a])
            np.testing.assert_array_equal(lower, np.tril(lower))
            self.assertTrue(np.all(np.diagonal(lower, 0, -2, -1).real > 0))
            self.assert_small(size(wide(lower) @ adjoint(lower) - a), size(a), a, n)

    def check_eigh(self, dtype, n):
        a = self.any_kind(dtype, n, n, is_hermitian=True)
        given = a + np.triu(np.full_like(a, np.nan), 1)
        for w, v in self.each_result("w, v = np.linalg.eigh(a)", ("w", "v"), a=given):
            self.assert_like([w, v], np.linalg.eigh(a))
            self.assertTrue(np.all(w[:, 1:] >= w[:, :-1]), self.story)
            self.assert_orthonormal(v)
            self.assert_small(size(wide(v) * w[:, None] @ adjoint(v) - a), size(a), a, n)
        for (w,) in self.each_result("np.linalg.eigvalsh(a)", a=given):
            self.assert_small(np.abs(w - np.linalg.eigvalsh(a)).max(-1), size(a), a, n)

    def check_qr(self, dtype, m, n, mode="reduced"):
        a = self.any_kind(dtype, m, n)
        for q, r in self.each_result(f"q, r = np.linalg.qr(a, '{mode}')", ("q", "r"), a=a):
            self.assert_like([q, r], np.linalg.qr(a, mode))
            np.testing.assert_array_equal(r, np.triu(r))
            self.assert_orthonormal(q)
            self.assert_small(size(wide(q) @ r - a), size(a), a, min(m, 64))

    def check_svd(self, dtype, m, n, is_full=False):
        a, k = self.any_kind(dtype, m, n), min(m, n)
        for u, s, vh in self.each_result(f"r = np.linalg.svd(a, {is_full})", ("r.U", "r.S", "r.Vh"), a=a):
            self.assert_like([u, s, vh], np.linalg.svd(a, is_full))
            self.assertTrue(np.all(s[:, 1:] <= s[:, :-1]) and np.all(s >= 0), self.story)
            self.assert_orthonormal(u)
            self.assert_orthonormal(adjoint(vh))
            residual = wide(u[..., :k]) * s[:, None] @ vh[:, :k] - a
            self.assert_small(size(residual), size(a), a, min(max(m, n), 64))

    def check_lstsq(self, dtype, m, n, sides):
        """Against NumPy on matrices whose rank is plain, to within the problem's own sensitivity."""
        k = min(m, n)
        spectra = [np.linspace(1, 0.5, k), np.geomspace(1, 0.03, k), np.arange(k) < (k + 1) // 2, np.zeros(k)]
        a = np.stack([self.with_values(dtype, m, n, values) for values in spectra]).astype(dtype)
        b = self.noise(dtype, m, sides)
        b += a[1] @ self.noise(dtype, n, sides) * m**0.5
        expected = [np.linalg.lstsq(each, b, 1e-4) for each in a]
        x, _, ranks, s = zip(*expected)
        x, s = np.stack(x), np.stack(s)
        names = ("r.x", "r.residuals", "r.rank", "r.s")
        for ours in self.each_result("r = np.linalg.lstsq(a, b)", names, a=a, b=b):
            self.assert_like([ours[0], ours[3]], [x, s])
            np.testing.assert_array_equal(ours[2], ranks, self.story)
            self.assert_small(size(ours[0] - x), [2, 100, 2, 1] * (size(x) + size(b) / m**0.5), a, n)
            self.assert_small(np.abs(ours[3] - s).max(-1), 1, a, n)
            squares = np.sum(np.abs(wide(a) @ x - b) ** 2, -2)
            self.assert_small(np.abs(ours[1] - squares), np.sum(np.abs(b) ** 2, 0), a, n)

    def check_like_numpy(self, expressions, tolerance=2e-5, schedules=("cpu",), **inputs):
        for text in expressions:
            expected = np.asarray(eval(text, {"np": np, "inf": np.inf}, inputs))
            for schedule in schedules:
                with self.subTest(text, schedule=schedule):
                    formula = clwire.Formula(text, device=CONTEXTS[schedule])
                    actual = np.asarray(formula(**{name: inputs[name] for name in formula.inputs if name in inputs}))
                    self.assertEqual(actual.dtype.kind, expected.dtype.kind)
                    self.assert_close(actual, expected.astype(actual.dtype), text, tolerance)

    def assert_fails(self, text, message, schedules=("cpu",), **inputs):
        for schedule in schedules:
            with self.assertRaisesRegex(clwire.Error, message, msg=text):
                np.asarray(clwire.evaluate(text, device=CONTEXTS[schedule], **inputs))


class Everyday(MatrixCase):
    def test_solve(self):
        self.check_solve("c8", 11, 19)

    def test_cholesky(self):
        self.check_cholesky("c8", 11)

    def test_eigh(self):
        self.check_eigh("c8", 11)

    def test_svd(self):
        self.check_svd("f4", 9, 9)

    def test_tall_least_squares(self):
        a, b = self.noise("f4", 1000, 3) * np.float32([1e-4, 1, 1e4]), self.noise("f4", 1000)
        expected = np.linalg.lstsq(a, b)
        for ours in self.each_result("r = lstsq(a, b)", ("r.x", "r.residuals", "r.rank", "r.s"), a=a, b=b):
            for actual, wanted in zip(ours, expected, strict=True):
                self.assertEqual(actual.shape, np.shape(wanted))
                np.testing.assert_allclose(actual, wanted, 1e-4)

    def test_a_matrix_without_an_answer_is_named(self):
        a, b = self.regular("c8", 11, 11), self.noise("c8", 7, 11, 19)
        a[4, 9] = a[4, 2]
        self.assert_fails("np.linalg.solve(a, b)", "line 1.*matrix 4 of the batch is singular", CONTEXTS, a=a, b=b)
        a = self.regular("c8", 11, 11, is_hermitian=True)
        a[2, 10, 10] = -1
        self.assert_fails("np.linalg.cholesky(a)", "matrix 2 of the batch is not positive definite", CONTEXTS, a=a)
        self.assert_fails("inv(a)", "inv: the matrix is singular", a=np.arange(1, 10, dtype="f4").reshape(3, 3))

    def test_a_matrix_that_is_not_finite_spoils_only_itself(self):
        self.check_not_finite("c8", 11, ["eigvalsh(a)", "cholesky(a)"])

    def check_not_finite(self, dtype, n, expressions):
        a = np.stack([self.with_values(dtype, n, n, np.linspace(1, 2, n), True) for _ in range(7)]).astype(dtype)
        spoiled = a.copy()
        spoiled[1, -1, 0], spoiled[3, n // 2, n // 2], spoiled[4] = np.nan, np.inf, np.nan
        for text in expressions:
            for (clean,), (actual,) in zip(self.each_result(text, a=a), self.each_result(text, a=spoiled)):
                clean = clean.copy()
                clean[[1, 3, 4]] = np.nan
                np.testing.assert_array_equal(actual, clean, self.story)

    def test_what_is_not_built_or_does_not_fit_is_refused(self):
        a = self.noise("f4", 3, 4, 4)
        for text, message in [
            ("solve(a, a[:, 0])", r"clash.*b\[\.\.\., None\]"),
            ("solve(a, a[:2])", "clash"),
            ("inv(a[..., :3])", "square"),
            ("cholesky(a[0, 0])", "expected a matrix"),
            ("eigh(a, 'X')", "UPLO"),
            ("qr(a, 'raw')", "mode"),
            ("svd(a, hermitian=True)", "hermitian"),
            ("inv(zeros((257, 257)) + a[0, 0, 0])", "order 257, and the limit is 256"),
            ("svd(zeros((300, 2)) + a[0, 0, 0])", "full_matrices=False"),
            ("lstsq(a, a[:, :3])", "clash"),
            ("polyfit(a[0, 0], a[0], 1, full=True)", "full"),
            ("polyfit(a[0, 0], a[0], 1, cov=True)", "cov"),
            ("polyfit(a[0, 0], a[0], 1, rcond=0.1)", "rcond"),
            ("polyfit(a[0, 0], a[0], 1.5)", "deg is 1.5"),
            ("polyval(zeros(65), a)", "limit is 64"),
            ("cov(a, aweights=[1, 2, 3, 4])", "aweights"),
            ("norm(a, 1)", "one axis or two"),
            ("norm(a[0], 3)", "ord is 3"),
            ("norm(a, 'fro', -1)", "matrices"),
        ]:
            self.assert_fails(text, message, a=a)

    def test_a_polynomial_far_from_zero(self):
        x = np.linspace(1500, 1600, 300, dtype="f4")
        y = np.polyval([2e-5, -1e-3, 0.1, 3], x - 1540).astype("f4")
        np.testing.assert_allclose(clwire.polyfit(x, y, 3), np.polyfit(x.astype("f8"), y, 3), 1e-4)
        self.check_like_numpy(["np.polyval(p, x)"], p=self.noise("f4", 4), x=self.noise("c8", 3, 5))

    def test_a_matrix_for_each_frame_of_a_stream(self):
        x = self.noise("f4", 3, 400)
        text = "y = norm(eigvalsh(inv(cov(swapaxes(frames(x, 32, 16), 0, 1)))), axis=-1)"
        self.check_joined(text, x, 100, [random_cuts(self.random, 400, 100)])
        x[1, 200:250] = 0
        stream = open_stream(self.context, text, x, 100)
        with self.assertRaisesRegex(clwire.Error, "matrix 13 of the batch is singular"):
            for block in cut(x, [100] * 4):
                results_of(stream, block)


class Full(MatrixCase):
    check_not_finite = Everyday.check_not_finite

    def sweep(self, check, cases):
        for case in cases:
            with self.subTest(case):
                check(*case)

    def orders(self):
        """On a GPU: many teams in a group, one in local memory, and one in global memory."""
        return [*zip(TYPES, (1, 2, 3, 4)), *zip(TYPES, (16, 33, 7, 16)), *zip(TYPES, (256, 64, 64, 81))]

    def test_solve(self):
        self.sweep(self.check_solve, [(*case, 1 + 9 * i) for i, case in enumerate(self.orders())] + [("c8", 16, 1)])

    def test_cholesky(self):
        self.sweep(self.check_cholesky, self.orders())

    def test_eigh(self):
        self.sweep(self.check_eigh, self.orders())

    def test_qr(self):
        self.sweep(self.check_qr, [("f4", 1, 1), ("c8", 5, 9), ("f8", 65, 2), ("c16", 9, 4, "complete")])
        self.sweep(self.check_qr, [("c8", 5000, 7), ("f4", 700, 70)])

    def test_svd(self):
        self.sweep(self.check_svd, [(dtype, n, n) for dtype, n in self.orders()])
        self.sweep(self.check_svd, [("c8", 7, 4, True), ("f8", 3, 70, True), ("c8", 5, 1000), ("f4", 1, 6)])

    def test_lstsq(self):
        self.sweep(self.check_lstsq, [("c8", 1000, 4, 2), ("f8", 5, 9, 1), ("f4", 64, 64, 40)])

    def test_matrices_that_are_not_finite(self):
        texts = ["inv(a)", "eigh(a).eigenvectors", "qr(a).Q", "qr(a, 'r')", "svd(a).U", "svd(a).S", "lstsq(a, a).x"]
        self.check_not_finite("f4", 5, texts)

    def test_singular_matrices(self):
        for dtype in TYPES:
            good = self.noise(dtype, 2, 3, 6, 6)
            for spoil in (
                "a[3] = 0",
                "a[:, 0] = 0",
                "a[5] = a[1]",
                "a[:, 4] = a[:, 2]",
                "a[0] = -4 * a[2]",
                "a[:] = 1",
            ):
                a = good.copy()
                exec(spoil, {"a": a[1, 2]})
                self.assert_fails("inv(a)", r"matrix \[1, 2\] of the batch is singular", CONTEXTS, a=a)
        self.assert_fails("inv(a[:, None])", "matrix 5 of the flattened batch", a=a)
        x = self.noise("f4", 4, 100)
        self.assert_fails("cholesky(cov(x[[0, 1, 2, 1]]))", "the matrix is not positive definite", CONTEXTS, x=x)

    def test_empty_ones(self):
        calls = "inv(a); cholesky(a); eigvalsh(a); eigh(a).eigenvectors; solve(a, a); solve(a, a[..., :0])"
        others = "qr(a).Q; qr(a).R; qr(a, 'complete').Q; svd(a).U; svd(a).S; svd(a).Vh; svd(a, False).U; norm(a)"
        for shapes, texts in [([(0, 3, 3), (2, 0, 0)], f"{calls}; {others}"), ([(3, 0), (0, 3)], others)]:
            for shape in shapes:
                self.check_like_numpy([f"np.linalg.{each}" for each in texts.split("; ")], a=np.zeros(shape, "f4"))
        for m, n in [(0, 3), (3, 0)]:
            texts = [f"np.linalg.lstsq(a, b){part}" for part in ("[0]", "[2]", "[3]")]
            self.check_like_numpy(texts, a=np.zeros((m, n), "f4"), b=np.ones(m, "f4"))

    def test_numpys_arguments(self):
        a, z = self.noise("f4", 4, 4), self.noise("c8", 2, 3, 4, 4)
        inputs = {
            "a": a,
            "z": z,
            "v": self.noise("f4", 4),
            "i": np.int16(100 * a),
            "h": z @ adjoint(z) + np.eye(4, dtype="f4"),
        }
        texts = """solve(h, v); solve(h[:, :1], z[0]); solve(i, z); inv(i); inv([[1, 2], [3, 4]])
            cholesky(h, upper=True); eigvalsh(z, UPLO="U"); eigvalsh(i); qr(z).Q; qr(a, mode="r")
            svd(z, compute_uv=False); lstsq(a, v, rcond=0.5)[0]; lstsq(i[:, :2], z[0, 0])[0]; lstsq(a[:2], v[:2])[0]
            norm(z); norm(i); norm(v, 1); norm(v, 0); norm(i[0], 3); norm(z, inf, -1); norm(a, -inf, 0, True)
            norm(a, "fro"); norm(a, 1); norm(a, -1, keepdims=True); norm(a, inf); norm(z, -inf, (3, 1)); norm(a, 2)
            norm(z, -2, (0, 2), True); norm(z, "nuc", (-1, 1)); norm(z, axis=(0, 1))"""
        self.check_like_numpy([f"np.linalg.{each}" for each in listed(texts)], **inputs)
        texts = """cov(a); cov(v); cov(v, a[0]); cov(z[0, 0, :3], rowvar=False); cov(i, bias=True); cov(a[:1], ddof=2)
            cov(a[:, :2], a[:, 2:], False); polyval([1, -2, 3], i); polyval(a, v); polyval(v, 2); polyval(v[:0], a)
            polyfit(v, a, 2); polyfit(v, z[0, 0, 0], 1, w=a[0]); polyfit(v, a, 0, w=v); polyfit(i[0], v, 3)"""
        inputs["i"] = np.int16(10 * a)
        self.check_like_numpy([f"np.{each}" for each in listed(texts)], **inputs)

    def test_python_functions(self):
        a = self.noise("f4", 4, 3)
        self.assertEqual([each.shape for each in clwire.svd(a)], [(4, 4), (3,), (3, 3)])
        self.assert_close(clwire.svd(a, compute_uv=False), clwire.svd(a).S)
        self.assert_close(clwire.qr(a, "r"), clwire.qr(a).R)
        self.assert_close(clwire.eigh(a[:3]).eigenvalues, np.linalg.eigvalsh(a[:3]))

    def test_streams(self):
        x, inputs = self.noise("f4", 3, 400), {"a": self.noise("f4", 3, 3)}
        each_frame = "f = swapaxes(frames(x, 80, 30), 0, 1)\n"
        for text in [
            "solve(a, x)",
            "lstsq(a[:, :2], x).x",
            "polyval(a[0], x)",
            "polyfit(arange(20), frames(x[0], 20).T, 2)",
            each_frame + "solve(cholesky(cov(f)), f)",
            each_frame + "abs2(eigh(cov(f)).eigenvectors)",
            each_frame + "u, s, vh = svd(f, False); u[..., :2] * s[:, None, :2] @ vh[:, :2]",
            "cholesky(cov(swapaxes(frames(stack((x, 2 * x))[None], 40), -2, -3)))",
        ]:
            with self.subTest(text):
                self.check_joined(text, x, 100, [random_cuts(self.random, 400, 100)], inputs)
        for text in [
            "eigvalsh(cov(x))",
            "svd(x, compute_uv=False)",
            "lstsq(x[:2].T, x[2]).x",
            "polyfit(linspace(0, 1, x.shape[-1]), x.T, 2)",
            "polyfit(arange(x.shape[-1]), x[0, ::-1], 2)",
        ]:
            with self.subTest(text):
                self.check_each_block(text, x[:, :247], 100, [100, 7, 0, 70, 70], inputs)
        stream = open_stream(self.context, "polyfit(1e9 + arange(len(x)), x, 1)", x[0], 100)
        for first, block in zip((0, 100, 107), cut(x[0, :177], [100, 7, 70])):
            slope, level = np.polyfit(np.arange(len(block)), block, 1)
            np.testing.assert_allclose(results_of(stream, block)[0], [slope, level - slope * (1e9 + first)], 1e-4)
        self.context = CONTEXTS["gpu"]
        self.check_joined(each_frame + "eigvalsh(inv(cov(f)))", x, 100, [random_cuts(self.random, 400, 100)])
        self.check_refused("inv(x)", x, 3, "change their size with the block")
        self.check_refused("solve(cov(x), x)", x, 100)
