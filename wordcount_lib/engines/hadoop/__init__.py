"""Real Hadoop. `jobs` and `stock` say what runs; `local` and `cluster` are where it runs."""
