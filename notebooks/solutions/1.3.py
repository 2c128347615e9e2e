# This is word count with another key: the word's length.
word_lengths = """
{ for (i = 1; i <= NF; i++) count[length($i)]++ }
END { for (size in count) print size, count[size] }
"""
