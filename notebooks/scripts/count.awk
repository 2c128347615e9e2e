# For each line: add 1 to the count of each field.
{ for (i = 1; i <= NF; i++) count[$i]++ }

# After the last line: print the counts.
END { for (word in count) printf "%s\t%d\n", word, count[word] }
