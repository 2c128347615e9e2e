"""What is not the lesson: scratch space, child processes, progress and tables."""
