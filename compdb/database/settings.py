"""A corpus's settings, which are kept in its database."""

import math
from dataclasses import asdict, dataclass

from compdb.errors import UsageError


@dataclass(frozen=True)
class Settings:
    """The values that `compdb config` shows and changes."""

    threshold: float = 0.0  # an n-gram passes the likelihood test above this ln λ
    min_frequency: int = 3  # the test takes n-grams that occur this often
    prior_weight: float = 1.0  # scales the built-in cluster statistics


def setting_name(typed: str) -> str:
    name = typed.strip().lower().replace("-", "_")
    if name not in asdict(Settings()):
        choices = ", ".join(asdict(Settings()))
        raise UsageError(f"Unknown setting '{typed}'. Choose from: {choices}.")
    return name


def setting_value(name: str, typed: str | float) -> float:
    try:
        value = float(typed)
    except ValueError:
        value = math.nan
    is_valid, wanted = {
        "threshold": (math.isfinite(value), "a number, such as -2.5"),
        "min_frequency": (value.is_integer() and 1 <= value <= 1e9, "a whole number from 1 up"),
        "prior_weight": (value == 0 or 1e-3 <= value <= 1e3, "0, or a number from 0.001 to 1000"),
    }[name]
    if not is_valid:
        raise UsageError(f"{name} must be {wanted}, not '{typed}'.")
    return value
