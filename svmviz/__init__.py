"""Learn and teach support vector machines by dragging points."""
