# The inverted index, with the number of files in place of their list.
from wordcount_lib import Job, current_file


def file_mapper(offset, line):
    for word in line.split():
        yield word, current_file()


def file_reducer(word, files):
    yield word, len(set(files))


files_job = Job(file_mapper, file_reducer)
