"""The exercises: one module a lesson, and the checker. Solutions are in notebooks/solutions/."""
