"""Scenes drawn with matplotlib."""

from svmviz._plotting.solution import plot

__all__ = ["plot"]
