"""Exercises, the checker and grading. Starters are in the lessons, and solutions beside them."""
