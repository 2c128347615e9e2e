# A blank line has no fields, so the pattern skips it. $NF is field number NF: the last.
last_word = "NF > 0 { print $NF }"
