"""Real Spark: the session, a practice cluster, and what they need of PySpark's insides."""
