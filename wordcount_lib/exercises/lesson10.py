"""The Java originals."""

from ..approaches import read_counts
from ..engines import compilers, jvm, needs
from ..text.corpus import Corpus
from .exercise import Exercise, tally

TEXTS = ["Fig\n", "fig fig\n", "plum Plum\n\n  kiwi  fig yam plum\n"]
DRIVER = """
import java.nio.file.Files;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

public class Check {
    public static void main(String[] args) throws Exception {
        Job job = Job.getInstance();
        job.setMapperClass(LetterMapper.class);
        job.setReducerClass(IntSumReducer.class);
        job.setOutputKeyClass(Text.class);
        job.setOutputValueClass(IntWritable.class);
        FileInputFormat.addInputPath(job, new Path(args[0]));
        FileOutputFormat.setOutputPath(job, new Path(args[0] + ".out"));
        if (!job.waitForCompletion(false)) System.exit(1);
        System.out.print(Files.readString(java.nio.file.Path.of(args[0] + ".out/part-r-00000")));
    }
}
"""


def as_program(source: str, text: str) -> dict[str, int]:
    classes = compilers.javac(source)
    with Corpus.from_text(text).as_file() as path:
        return read_counts(jvm.run(compilers.java_class(source), [path], [classes]))


def as_mapper(source: str, text: str) -> dict[str, int]:
    needs.require("hadoop")
    mapper = compilers.javac(source)
    with Corpus.from_text(text).as_file() as path:
        classes = [mapper, compilers.javac(DRIVER, (mapper,))]
        return read_counts(jvm.run("Check", [path], classes, name="The Hadoop job"))


ALL = [
    Exercise(
        "source",
        run=as_program,
        expected=tally(str.lower),
        texts=TEXTS,
        starter=r'''source = r"""
import java.nio.file.*;
import java.util.*;
import static java.util.stream.Collectors.*;

public class AnyCase {
    public static void main(String[] args) throws Exception {
        Files.lines(Path.of(args[0]))
            .flatMap(line -> Arrays.stream(line.split("\\s+")))
            .filter(word -> !word.isEmpty())
            .collect(groupingBy(word -> word, counting()))
            .forEach((word, n) -> System.out.println(word + "\t" + n));
    }
}
"""''',
        hint="Add a step before collect: .map(word -> word.toLowerCase())",
        mistakes={
            "A blank line gives an empty word. Keep the filter.": ("!word.isEmpty()", "true")
        },
    ),
    Exercise(
        "source",
        run=as_program,
        expected=tally(),
        texts=TEXTS,
        hint="What does put do when the word is already in the map?",
        mistakes={
            "This stores 1 each time. It should add 1.": ("counts.getOrDefault(word, 0) + 1", "1"),
            "A new word starts from 0, not 1.": ("(word, 0)", "(word, 1)"),
        },
    ),
    Exercise(
        "source",
        run=as_mapper,
        expected=tally(lambda word: word[0]),
        texts=["fig plum\n", "fig  pear\n\nplum\n"],
        starter='''source = r"""
import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.io.*;
import org.apache.hadoop.mapreduce.Mapper;

public class LetterMapper extends Mapper<LongWritable, Text, Text, IntWritable> {
    protected void map(LongWritable offset, Text line, Context context)
            throws IOException, InterruptedException {
    }
}
"""''',
        hint="Copy the loop from WordMapper. word.substring(0, 1) is a word's first letter.",
        mistakes={"substring(1) drops the first letter. Use substring(0, 1).": ("(0, 1)", "(1)")},
    ),
]
