"""Fitting a few weights."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize


def least_of(
    loss: Callable[[np.ndarray], tuple[float, np.ndarray]],
    size: int,
    bounds: list[tuple[float | None, float | None]] | None = None,
) -> np.ndarray:
    """`loss` gives its slope too. The weights are held towards zero by a unit Gaussian prior."""

    def with_prior(weights: np.ndarray) -> tuple[float, np.ndarray]:
        value, slope = loss(weights)
        return value + weights @ weights / 2, slope + weights

    fit = minimize(with_prior, np.zeros(size), jac=True, method="L-BFGS-B", bounds=bounds)
    if not fit.success:
        raise SystemExit(f"The fit did not converge: {fit.message}")
    return fit.x
