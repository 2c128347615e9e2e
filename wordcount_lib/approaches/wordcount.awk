{
    for (i = 1; i <= NF; i++)
        count[$i]++
}

END {
    for (word in count)
        printf "%s\t%.0f\n", word, count[word]
}
