"""The workloads with a target, and for each family a small and a large shape without one."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import BayesianRidge, Lasso, LinearRegression, Ridge
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures
from sklearn.svm import SVR
from sklearn.tree import DecisionTreeRegressor

from benchmarks import experts
from benchmarks.problems import Problem, RandomTargets, Regression, Spirals
from benchmarks.workload import Workload
from gengap.arrays import Estimator
from gengap.learners.network import Network

_SINE = Regression("sin(pi * x)")
_SATURATING = Regression("minimum(0.1 * x**2, 3)", sd=1, span=(-5, 10))
_MAP_SIZES = np.linspace(60, 130, 50).round().astype(int).tolist()


def _several(inputs: int) -> Regression:
    return Regression("sin(pi * x1) + x2 * x3 + 0.5 * x3", inputs)


def _falling(high: float, low: float, count: int) -> list[float]:
    return [float(value) for value in np.geomspace(high, low, count)]


def _polynomial(name: str, n: int, degrees: Sequence[int], replicates: int) -> Workload:
    pipeline, parameter = (
        make_pipeline(PolynomialFeatures(), LinearRegression()),
        "polynomialfeatures__degree",
    )
    return Workload(name, _SINE, [n], pipeline, parameter, degrees, experts.polynomials, replicates)


def _map(name: str, targets: RandomTargets) -> Workload:
    return replace(_polynomial(name, 0, [2, 10], 10_000), problem=targets, sizes=_MAP_SIZES)


def _ridge(name: str, n: int, inputs: int, penalties: int, replicates: int) -> Workload:
    alphas = _falling(1e3, 1e-2, penalties)
    return Workload(name, _several(inputs), [n], Ridge(), "alpha", alphas, experts.ridge, replicates)


def _cubic_ridge(name: str, n: int, penalties: int, replicates: int) -> Workload:
    pipeline, alphas = make_pipeline(PolynomialFeatures(3), Ridge()), _falling(1e3, 1e-1, penalties)
    return Workload(name, _SINE, [n], pipeline, "ridge__alpha", alphas, experts.cubic_ridge, replicates)


def _lasso(name: str, n: int, inputs: int, penalties: int, replicates: int) -> Workload:
    alphas = _falling(1, 1e-3, penalties)
    return Workload(name, _several(inputs), [n], Lasso(), "alpha", alphas, experts.lasso, replicates)


def _knn(name: str, problem: Problem, n: int, ks: Sequence[int], replicates: int) -> Workload:
    estimator = KNeighborsClassifier() if isinstance(problem, Spirals) else KNeighborsRegressor()
    return Workload(name, problem, [n], estimator, "n_neighbors", ks, experts.neighbors, replicates)


def _tree(name: str, problem: Problem, n: int, depth: int, replicates: int) -> Workload:
    depths = range(1, depth + 1)
    return Workload(
        name, problem, [n], DecisionTreeRegressor(), "max_depth", depths, experts.tree, replicates
    )


def _forest(name: str, problem: Problem, n: int, sizes: Sequence[int], replicates: int) -> Workload:
    return Workload(
        name, problem, [n], RandomForestRegressor(), "n_estimators", sizes, experts.forest_sizes, replicates
    )


def _forest_depths(name: str, n: int, depth: int, replicates: int) -> Workload:
    forest, depths = RandomForestRegressor(10), range(1, depth + 1)
    return Workload(name, _SATURATING, [n], forest, "max_depth", depths, experts.forest_depths, replicates)


def _network(name: str, problem: Problem, n: int, units: int, epochs: range, replicates: int) -> Workload:
    return Workload(name, problem, [n], Network(units), "epochs", epochs, experts.network, replicates)


def _other(name: str, estimator: Estimator, n: int, replicates: int) -> Workload:
    """Neither estimator has a fast engine. One spends its time in checks, the other in arithmetic."""
    sweep = ("C", [0.1, 1, 3]) if isinstance(estimator, SVR) else ("lambda_1", [1e-6, 1, 10])
    return Workload(name, _several(3), [n], estimator, *sweep, None, replicates, rival="validation_curve")


_TARGETS = [
    (500, _polynomial("polynomial-80", 80, range(1, 11), 50_000)),
    (1000, _cubic_ridge("ridge-cubic", 10, 20, 100_000)),
    (64, _ridge("ridge-50-inputs", 200, 50, 30, 3000)),
    (200, _lasso("lasso-30", 30, 15, 30, 10_000)),
    (150, replace(_knn("knn-2-inputs", Spirals(), 500, range(1, 51), 300), n_test=5000)),
    (200, _knn("knn-10-inputs", _several(10), 1000, range(1, 51), 100)),
    (2, _knn("knn-30000", Spirals(), 30_000, [15], 50)),
    (500, _tree("tree-10", _SATURATING, 10, 8, 100_000)),
    (500, _forest_depths("forest-10", 10, 5, 30_000)),
    (15, _tree("tree-1000", _several(10), 1000, 12, 300)),
    (50, _network("network-30", _SINE, 30, 32, range(100, 2001, 100), 200)),
    (10_000, _map("map-noise", RandomTargets({"order": 20}, {"noise_variance": _falling(2.5, 0.05, 50)}))),
    (10_000, _map("map-order", RandomTargets({"noise_variance": 0.1}, {"order": list(range(2, 101, 2))}))),
    (2, _other("other-bayes-10", BayesianRidge(), 10, 500)),
    (2, _other("other-bayes-100", BayesianRidge(), 100, 500)),
    (2, _other("other-svr-10", SVR(), 10, 500)),
    (2, _other("other-svr-100", SVR(), 100, 200)),
    (0.95, _other("other-svr-500", SVR(), 500, 50)),
]
_UNTUNED = [
    _polynomial("polynomial-small", 20, range(1, 4), 100_000),
    _polynomial("polynomial-large", 5000, range(1, 13), 1000),
    _ridge("ridge-small", 8, 12, 5, 20_000),
    _ridge("ridge-large", 2000, 200, 10, 50),
    _lasso("lasso-small", 12, 4, 8, 20_000),
    _lasso("lasso-large", 1000, 80, 20, 100),
    _knn("knn-small", _SINE, 25, range(1, 11), 20_000),
    _knn("knn-large", _several(4), 8000, [1, 5, 25], 50),
    _tree("tree-small", _several(3), 40, 5, 10_000),
    _tree("tree-large", _several(5), 20_000, 8, 50),
    _forest("forest-unswept", _SATURATING, 10, [10], 20_000),
    _forest("forest-small", _several(4), 30, [1, 5, 25], 1000),
    _forest("forest-large", _several(6), 2000, [5, 20], 50),
    _network("network-small", _SINE, 12, 8, range(100, 501, 100), 2000),
    _network("network-large", _several(5), 400, 64, range(100, 501, 200), 50),
]
WORKLOADS = {work.name: replace(work, target=target) for target, work in _TARGETS}
WORKLOADS |= {work.name: work for work in _UNTUNED}
