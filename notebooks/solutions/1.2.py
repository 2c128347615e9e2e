# printf writes exactly what its format says, so the space has to be in the format.
word_counts = r"""
{ for (i = 1; i <= NF; i++) count[$i]++ }
END { for (word in count) printf "%s %d\n", word, count[word] }
"""
