"""Which files to count, as which text; and the texts that come with the course."""
