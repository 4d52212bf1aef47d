import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import ttest_rel
from sklearn.neural_network import MLPRegressor

from gengap import BadInput, Network
from gengap.learners.backpropagation import Loss, layers


def draw(seed, n=20, inputs=1):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-1, 1, (n, inputs))
    return X, np.sin(3 * X).sum(axis=1) + rng.normal(0, 0.3, n)


def stated_loss(network, weights, inputs, y, mask):
    """The loss as documented, for weights (groups, size) and inputs (groups, width, n)."""
    outputs = penalty = 0
    for own, rows, factors in zip(weights, inputs, mask, strict=True):
        *first, biases, second = own[:-1].reshape(-1, network.units)
        z = rows[:-1].T @ first + biases
        hidden = np.tanh(z) if network.activation == "tanh" else np.maximum(z, 0)
        outputs += hidden * factors.T @ second + own[-1]
        penalty += network.weight_decay * (np.square(first).sum() + second @ second)
    if network.sharing == "tied":
        penalty += network.tying * np.square(weights - weights.mean(axis=0)).sum()
    return (np.mean((outputs - y)[round(network.validation_share * len(y)) :] ** 2) + penalty) / 2


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("sharing", ["free", "tied", "shared"])
@pytest.mark.parametrize(("groups", "share"), [(1, 0), (3, 0.25)])
def test_gradients_match_finite_differences(activation, sharing, groups, share):
    rng = np.random.default_rng(0)
    network = Network(4, activation=activation, weight_decay=0.2, validation_share=share)
    network.set_params(groups=groups, sharing=sharing, tying=0.7)
    inputs, y = rng.normal(size=(groups, 3, 8)), rng.normal(size=8)
    inputs[:, -1] = 1
    mask = 2.0 * rng.integers(2, size=(groups, 4, 8))
    free = rng.normal(size=(1 if sharing == "shared" else groups, 17))

    def loss_at(weights):
        return stated_loss(network, np.broadcast_to(weights, (groups, 17)), inputs, y, mask)

    nudges = 1e-6 * np.eye(free.size).reshape(-1, *free.shape)
    expected = np.reshape([(loss_at(free + h) - loss_at(free - h)) / 2e-6 for h in nudges], free.shape)
    loss = Loss(network.recipe(), free + np.zeros((1, groups, 17)), inputs[None], y[None])
    loss.differentiate(mask[None])
    assert_allclose(loss.gradient[0], np.broadcast_to(expected, (groups, 17)), atol=1e-6)


def mlp_from_the_same_start(network, X, y):
    start = Network(**{**network.get_params(), "epochs": 0}).fit(X, y)
    first, second, bias = layers(start.weights_[0].astype(float), network.units)

    class Started(MLPRegressor):
        def _initialize(self, *arguments):
            super()._initialize(*arguments)
            self.coefs_, self.intercepts_ = [first[:-1], second.T], [first[-1], bias[0]]

    mlp = Started(hidden_layer_sizes=[network.units], activation=network.activation, shuffle=False)
    mlp.set_params(alpha=network.weight_decay * len(y), learning_rate_init=network.learning_rate)
    return mlp.set_params(max_iter=network.epochs, n_iter_no_change=np.inf).fit(X, y)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize(("inputs", "epochs", "decay"), [(1, 1, 0), (1, 40, 0), (4, 40, 0.01)])
def test_early_epochs_match_scikit_learn_to_single_precision(activation, inputs, epochs, decay):
    X, y = draw(0, inputs=inputs)
    network = Network(16, activation=activation, epochs=epochs, weight_decay=decay, random_state=0)
    expected = mlp_from_the_same_start(network, X, y).predict(X)
    assert_allclose(network.fit(X, y).predict(X), expected, atol=1e-5)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_late_epochs_match_scikit_learn_on_average():
    errors = np.empty((2, 10))
    for seed in range(10):
        X, y = draw(seed)
        network = Network(16, epochs=1000, init_scale=10, learning_rate=0.03, random_state=seed)
        fits = network.fit(X, y), mlp_from_the_same_start(network, X, y)
        errors[:, seed] = [np.mean((fitted.predict(X) - y) ** 2) for fitted in fits]
    interval = ttest_rel(*errors).confidence_interval(0.999)
    assert np.abs(interval).max() < 0.1 * errors[1].mean()


def test_a_wide_network_passes_through_noisy_points():
    X, noise = np.linspace(-1, 1, 20)[:, None], np.random.default_rng(0).normal(size=(5, 20))
    network = Network(128, init_scale=30, epochs=2000, random_state=0)
    assert np.median([np.mean((network.fit(X, y).predict(X) - y) ** 2) for y in noise]) < 1e-3


def test_early_stopping_keeps_the_best_epoch_on_rows_that_it_never_trains_on():
    X, y = np.zeros((2, 1)), np.array([1.0, 2.0])
    network = Network(4, epochs=400, learning_rate=0.003, validation_share=0.5)
    ends = [network.set_params(random_state=seed).fit(X, y).predict(X)[0] for seed in range(8)]
    # Heading for 2, it is best as it passes 1. Heading for 1, it gets little further. Both rows give 1.5.
    assert_allclose(ends, 1, atol=0.05)


@pytest.mark.parametrize("dropout", [0.2, 0.5])
def test_dropout_shrinks_a_single_unit_as_its_closed_form_says(dropout):
    # One saturated unit that is kept with chance q does best with an output weight of q.
    X, y = np.tile([[-1.0], [1]], (500, 1)), np.tile([-1.0, 1], 500)
    network = Network(1, dropout=dropout, epochs=600, init_scale=3, learning_rate=0.03, random_state=0)
    low, high = network.fit(X, y).predict(X[:2])
    assert (high - low) / 2 == pytest.approx(1 - dropout, abs=0.03)


def test_shared_weights_ignore_the_order_of_groups_and_tying_approaches_them():
    X, y = draw(0, inputs=6)

    def spread(**params):
        fitted = Network(4, groups=3, epochs=300, random_state=0, **params).fit(X, y)
        return np.std(fitted.predict(X) - fitted.predict(np.roll(X, 2, axis=1)))

    assert spread(sharing="shared") < 1e-6
    assert 10 * spread(sharing="tied", tying=100) < spread(sharing="tied", tying=0.1) < spread(sharing="free")


def test_prediction_uses_the_parameters_of_the_fit():
    X, y = draw(0)
    network = Network(epochs=5).fit(X, y)
    assert_array_equal(network.predict(X), network.set_params(activation="relu", units=3).predict(X))


@pytest.mark.parametrize("params", [{"groups": 2}, {"validation_share": 0.99}])
def test_parameters_that_do_not_fit_the_data_are_refused_by_name(params):
    with pytest.raises(BadInput, match=next(iter(params))):
        Network(**params).fit(*draw(0, inputs=3))
