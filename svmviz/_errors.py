"""What svmviz raises when the input is well formed but has no trustworthy answer."""


class NotSeparableError(ValueError):
    """A hard margin was asked for, and no hyperplane separates the two classes."""


class IndefiniteKernelError(ValueError):
    """The kernel makes the dual non-concave on these points, so this is no SVM."""


class PrecisionError(ValueError):
    """Double precision is not enough to give any usable answer."""


class PrecisionWarning(UserWarning):
    """The answer could not be proven right, and has ``certified=False``."""
