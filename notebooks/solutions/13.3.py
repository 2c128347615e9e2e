# The word is the key of the join. Each number carries the name of its file.
from wordcount_lib import Job, current_file


def table_mapper(offset, line):
    word, number = line.split()
    yield word, (current_file(), int(number))


def bill_reducer(word, values):
    prices = [number for file, number in values if file == "prices.txt"]
    ordered = [number for file, number in values if file == "orders.txt"]
    if prices and ordered:
        yield word, prices[0] * sum(ordered)


bill_job = Job(table_mapper, bill_reducer)
