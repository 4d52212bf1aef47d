import math

import pytest

from gengap.report.text import anchor, shown, with_error


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (0.03621, "0.0362"),
        (0.03, "0.0300"),
        (-0.1034, "−0.103"),
        (99.97, "100"),
        (7680.2, "7,680"),
        (9, "9"),
        (-0.0, "0"),
        (1.023e7, "1.02 × 10⁷"),
        (-2.5e-12, "−2.50 × 10⁻¹²"),
        (math.inf, "∞"),
    ],
)
def test_numbers_keep_three_significant_digits(number, text):
    assert shown(number).replace("\u00a0", " ") == text


@pytest.mark.parametrize(
    ("value", "se", "style", "text"),
    [
        (0.03621, 0.00041, None, "0.0362 ± 0.0004"),
        (0.03621, 0.0012, None, "0.0362 ± 0.0012"),
        (7681.3, 520, None, "7,681 ± 520"),
        (0.25, 0.012, "+.0%", "+25% ± 1%"),
        (0.25, 0, None, "0.250"),
        (0.25, 1e-17, None, "0.250"),
        (0.25, math.nan, None, "0.250"),
        (3e-20, 4e-21, None, "3.00 × 10⁻²⁰ ± 4 × 10⁻²¹"),
    ],
)
def test_a_value_is_rounded_to_its_standard_error(value, se, style, text):
    assert with_error(value, se, style).replace("\u00a0", " ") == text


def test_different_names_get_different_anchors():
    assert len({anchor(name) for name in ["a b", "a-b", "a.b", "a+b", "aäb", "aöb"]}) == 6
