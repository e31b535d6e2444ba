"""Scenes drawn with matplotlib."""

from svmviz._plotting.plot import plot

__all__ = ["plot"]
