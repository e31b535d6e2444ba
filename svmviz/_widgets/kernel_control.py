"""The kernel menu, with a slider for each parameter of the chosen kernel."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

import ipywidgets as widgets

from svmviz._kernels import RBF, Kernel, Linear, Polynomial, Tanh
from svmviz._widgets.penalty_control import show_on_log_slider

_BUILT_IN: dict[str, Any] = {"linear": Linear, "polynomial": Polynomial, "RBF": RBF, "tanh": Tanh}
_OWN = "your own"


class KernelControl:
    def __init__(self, on_change: Callable[..., None]) -> None:
        self.menu = widgets.Dropdown(options=list(_BUILT_IN), description="kernel")
        self.sliders = {
            "degree": widgets.IntSlider(3, min=1, max=8, description="degree"),
            "gamma": widgets.FloatLogSlider(
                10**-0.3, min=-2, max=2, step=0.1, description="γ", readout_format=".3r"
            ),
            "coef0": widgets.FloatSlider(
                1, min=-3, max=3, step=0.1, description="c", readout_format=".2f"
            ),
        }
        self.controls = [self.menu, *self.sliders.values()]
        for control in self.controls:
            control.observe(on_change, "value")
        self._own: Kernel = Linear()

    @property
    def kernel(self) -> Kernel:
        if (kind := _BUILT_IN.get(self.menu.value)) is None:
            return self._own
        parameters = {field.name: self.sliders[field.name].value for field in fields(kind)}
        if kind is Polynomial:
            parameters["coef0"] = max(0, parameters["coef0"])  # tanh may have left it negative
        return kind(**parameters)

    def show(self, kernel: Kernel) -> None:
        name = next((name for name, kind in _BUILT_IN.items() if type(kernel) is kind), _OWN)
        if name == _OWN:
            self._own, self.menu.options = kernel, [*_BUILT_IN, _OWN]
        self.menu.value = name
        parameters = {} if name == _OWN else vars(kernel)
        for parameter, slider in self.sliders.items():
            slider.layout.display = None if parameter in parameters else "none"
        if "gamma" in parameters:
            show_on_log_slider(self.sliders["gamma"], parameters["gamma"])
        if "coef0" in parameters:
            lowest = 0 if isinstance(kernel, Polynomial) else -3
            self.sliders["coef0"].min = min(lowest, parameters["coef0"])
        for parameter in parameters.keys() - {"gamma"}:
            slider = self.sliders[parameter]
            slider.max = max(slider.max, parameters[parameter])
            slider.value = parameters[parameter]
