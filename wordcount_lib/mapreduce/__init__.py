"""What a job and its result are, and a simulator that gives what Hadoop would."""
