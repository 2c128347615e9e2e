"""What the reader sees: charts, comparisons and widgets."""
