"""The `wordcount` command, and the course folders that it lays out."""
