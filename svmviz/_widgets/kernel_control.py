"""The kernel menu, with a slider for each parameter of the chosen kernel."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import ipywidgets as widgets

from svmviz._kernels import RBF, Kernel, Linear, Polynomial, Tanh
from svmviz._widgets.stop_slider import LogSlider, StopSlider

_BUILT_IN: dict[str, Any] = {"linear": Linear, "polynomial": Polynomial, "RBF": RBF, "tanh": Tanh}
_OWN = "your own"
_DEGREES = list(range(1, 9))
_OFFSETS = [k / 10 for k in range(-30, 31)]


class KernelControl:
    def __init__(self, on_change: Callable[..., None]) -> None:
        self.menu = widgets.Dropdown(options=list(_BUILT_IN), description="kernel")
        self.sliders = {
            "degree": StopSlider("degree", _DEGREES, 3),
            "gamma": LogSlider("γ", 0.01, 100, per_decade=10),
            "coef0": StopSlider("c", [c for c in _OFFSETS if c >= 0], 1),
            "signed coef0": StopSlider("c", _OFFSETS, 0),
        }
        self.controls = [self.menu, *self.sliders.values()]
        for control in self.controls:
            control.observe(on_change, "value")
        self._own: Kernel = Linear()

    @property
    def kernel(self) -> Kernel:
        if (kind := _BUILT_IN.get(self.menu.value)) is None:
            return self._own
        return kind(**{name: slider.value for name, slider in self._sliders_of(kind).items()})

    def show(self, kernel: Kernel) -> None:
        name = next((name for name, kind in _BUILT_IN.items() if type(kernel) is kind), _OWN)
        if name == _OWN:
            self._own, self.menu.options = kernel, [*_BUILT_IN, _OWN]
        self.menu.value = name
        in_use = {} if name == _OWN else self._sliders_of(type(kernel))
        for slider in self.sliders.values():
            slider.layout.display = None if slider in in_use.values() else "none"
        for parameter, slider in in_use.items():
            slider.show(getattr(kernel, parameter))

    def _sliders_of(self, kind: Any) -> dict[str, StopSlider]:
        """Only tanh may have a negative coef0, so it has a slider of its own for that."""
        sliders = self.sliders | ({"coef0": self.sliders["signed coef0"]} if kind is Tanh else {})
        return {field.name: sliders[field.name] for field in fields(kind)}
