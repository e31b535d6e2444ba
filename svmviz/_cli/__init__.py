"""The command line: ``svmviz lessons``, ``lab`` and ``demo``."""
