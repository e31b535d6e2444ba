"""The widgets of `svmviz.views`. Each adds its own state and controls to a plane."""
