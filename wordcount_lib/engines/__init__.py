"""Finding and running the real programs: awk, the compilers, Hadoop and Spark."""
