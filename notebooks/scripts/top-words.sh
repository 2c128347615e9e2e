#!/bin/sh
# Usage: sh top-words.sh FILE N
awk -f "$(dirname "$0")/count.awk" < "$1" | sort -k2,2nr -k1,1 | head -n "$2"
