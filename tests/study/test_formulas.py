import numpy as np
import pytest
from scipy import stats

from gengap.study.distributions import Distribution
from gengap.study.formula import Formula

X = np.linspace(-2, 2, 9)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("minimum(0.1 * x**2, 3)", np.minimum(0.1 * X**2, 3)),
        ("-x**2 + 2**-1", -(X**2) + 0.5),
        ("where(x > 0, sin(pi * x), e)", np.where(X > 0, np.sin(np.pi * X), np.e)),
        ("(x > 0) + (x > 1)", (X > 0) * 1.0 + (X > 1)),
        ("(x > 0) - (x > 1)", (X > 0) * 1.0 - (X > 1)),
        ("-1 < x < 1", (abs(X) < 1) * 1.0),
        ("x // 1 + x % 1 + 1 / 2", X + 0.5),
        ("sign(x) * abs(x) + tanh(0) + 1e-3", X + 0.001),
    ],
)
def test_a_formula_means_what_it_does_in_numpy_on_floats(text, expected):
    np.testing.assert_allclose(Formula(text)(x=X), expected)


@pytest.mark.parametrize(
    ("text", "law"),
    [
        ("uniform(-1, 3)", stats.uniform(-1, 4)),
        ("normal(1, 2)", stats.norm(1, 2)),
        ("laplace(1, 2)", stats.laplace(1, 2)),
        ("student_t(5, 2)", stats.t(5, scale=2)),
        ("integers(1, 6)", stats.randint(1, 7)),
    ],
)
def test_a_distribution_has_scipys_quantiles_and_moments(text, law):
    distribution, shares = Distribution(text), np.linspace(0.01, 0.99, 30)
    arguments = distribution.arguments({})
    np.testing.assert_allclose(distribution.family.quantile(shares, *arguments), law.ppf(shares))
    assert distribution.family.moments(*arguments) == pytest.approx((law.mean(), law.var()))
