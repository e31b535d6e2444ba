"""The geometry of each view in `svmviz.views`, one module a view."""
