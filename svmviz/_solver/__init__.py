"""From the caller's points to a certified `Solution`.

In the order that the data flows: `api` validates, `space` turns points into features,
`separability` rules out an impossible hard margin, `working_set` picks the points that matter,
`conic` hands them to cvxpy, and `polish` makes cvxpy's answer exact.
"""

from svmviz._solver.api import solve, solve_dual, solve_primal

__all__ = ["solve", "solve_dual", "solve_primal"]
