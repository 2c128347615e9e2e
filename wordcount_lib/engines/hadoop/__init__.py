"""Real Hadoop. `jobs` and `stock` say what runs; `local` is where it runs."""
