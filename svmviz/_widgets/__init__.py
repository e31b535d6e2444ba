"""Scenes drawn in the browser, and the controls around them. No SVM mathematics lives here."""
