"""The C slider and the hard-margin switch."""

import math
from collections.abc import Callable

import ipywidgets as widgets

from svmviz._widgets.view import switch

STOPS_PER_DECADE = 20


def C_at(stop: int) -> float:
    return 10.0 ** (stop / STOPS_PER_DECADE)


class PenaltyControl:
    def __init__(self, on_slide: Callable[..., None], on_switch: Callable[..., None]) -> None:
        self.slider = widgets.FloatLogSlider(
            1, min=-3, max=3, step=1 / STOPS_PER_DECADE, description="C", readout_format=".3r"
        )
        self.slider.add_class("svmviz-c-slider").observe(on_slide, "value")
        self.hard = switch("hard margin", on_switch)
        self.controls = [self.slider, self.hard]

    @property
    def C(self) -> float:
        return math.inf if self.hard.value else self.slider.value

    @property
    def stops(self) -> range:
        first, last = (round(end * STOPS_PER_DECADE) for end in (self.slider.min, self.slider.max))
        return range(first, last + 1)

    def show(self, C: float) -> None:
        self.hard.value = self.slider.disabled = math.isinf(C)
        if math.isfinite(C):
            show_on_log_slider(self.slider, C)


def show_on_log_slider(slider: widgets.FloatLogSlider, value: float) -> None:
    """Widen the slider by whole decades if the value lies outside it."""
    slider.min = min(slider.min, math.floor(math.log10(value) + 1e-12))
    slider.max = max(slider.max, min(308, math.ceil(math.log10(value) - 1e-12)))
    slider.readout_format = ".3r" if 1e-3 <= value <= 1e4 else ".3g"
    slider.value = value
