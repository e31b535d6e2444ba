"""Sliders with fixed stops that can also rest on any exact value.

A FloatLogSlider will not do: the page rounds its value to a stop, and sends that back.
"""

import math
from collections.abc import Sequence

import ipywidgets as widgets
import numpy as np

from svmviz._scene.text import number


class StopSlider(widgets.SelectionSlider):
    def __init__(self, description: str, stops: Sequence[float], value: float) -> None:
        super().__init__(description=description, options=_labelled(stops), value=value)
        self._usual = list(stops)

    @property
    def stops(self) -> list[float]:
        return [stop for _, stop in self.options]

    def show(self, value: float) -> None:
        """Rest on a value, making a stop for it if there is none."""
        stops = self.stops if value in self.stops else self._stops_with(value)
        if len(stops) != len(self.stops):
            # The page clamps the position to the range that it knows, and would send that back.
            self.index = 0
            self.options = _labelled(stops)
        with self.hold_sync():
            if stops != self.stops:
                self.options = _labelled(stops)
            self.value = value

    def _stops_with(self, value: float) -> list[float]:
        return sorted({*self._usual, value})


class LogSlider(StopSlider):
    """Even steps in the logarithm. It widens by whole decades to reach a value outside it."""

    def __init__(self, description: str, low: float, high: float, *, per_decade: int = 20) -> None:
        self._ends, self._per_decade = (low, high), per_decade
        super().__init__(description, self._stops_with(low), np.clip(1, low, high))

    def _stops_with(self, value: float) -> list[float]:
        first = math.floor(math.log10(min(*self._ends, value)) + 1e-12) * self._per_decade
        last = min(308, math.ceil(math.log10(max(*self._ends, value)) - 1e-12)) * self._per_decade
        stops = [10.0 ** (k / self._per_decade) for k in range(first, last + 1)]
        stops[min(last, round(math.log10(value) * self._per_decade)) - first] = value
        return stops


def _labelled(stops: Sequence[float]) -> list[tuple[str, float]]:
    return [(number(float(f"{stop:.3g}")), stop) for stop in stops]
