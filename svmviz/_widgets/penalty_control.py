"""The C slider and the hard-margin switch."""

import math
from collections.abc import Callable

from svmviz._widgets.stop_slider import LogSlider
from svmviz._widgets.view import switch


class PenaltyControl:
    def __init__(self, on_slide: Callable[..., None], on_switch: Callable[..., None]) -> None:
        self.slider = LogSlider("C", 1e-3, 1e3)
        # The board follows the handle in the page, so Python need only hear where it stops.
        self.slider.continuous_update = False
        self.slider.add_class("svmviz-c-slider").observe(on_slide, "value")
        self.hard = switch("hard margin", on_switch)
        self.controls = [self.slider, self.hard]

    @property
    def C(self) -> float:
        return math.inf if self.hard.value else self.slider.value

    def show(self, C: float) -> None:
        self.hard.value = self.slider.disabled = math.isinf(C)
        if math.isfinite(C):
            self.slider.show(C)
