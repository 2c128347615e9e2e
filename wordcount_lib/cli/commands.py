"""The `wordcount` command."""

import argparse
import io
import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..approaches import APPROACHES, DEFAULT
from ..counting import count
from ..errors import WordCountError, require_number
from ..rules import RULES
from ..rules.chinese import listed
from ..support.progress import ticking
from ..support.scratch import explain_full_disk, scratch_path
from ..text.corpus import Corpus
from ..text.paths import files_at
from ..text.textfile import TextFile

SOURCE = "a text file, a folder, a pattern such as *.txt, or - for standard input"


def _corpus(paths: list[str], args: argparse.Namespace) -> Corpus:
    files = [file for path in paths if path != "-" for file in files_at(path)]
    if "-" in paths:  # kept in a file, since the text is read more than once
        with explain_full_disk(copy := scratch_path("input")), open(copy, "wb") as file:
            shutil.copyfileobj(sys.stdin.buffer, file)
        files.append(TextFile("standard input", copy))
    if getattr(args, "word_list", None):  # --encoding may be meant for the list, or for the text
        files = [replace(file, one_of_several=True) for file in files]
    return Corpus(files, args.encoding, args.errors)


def run_count(args: argparse.Namespace) -> int:
    require_number("--top", args.top or 0, least=0)
    require_number("--min-length", args.min_length, least=1)
    own = [word for text in args.add_words for word in listed(text)]
    if args.word_list:
        own += listed("\n".join(_corpus([args.word_list], args).lines()))
    counts = count(
        _corpus(args.paths, args),
        args.approach,
        args.rule,
        add_words=own,
        min_length=args.min_length,
    )
    pairs = counts.items() if args.top is None else counts.top(args.top)
    sys.stdout.writelines(f"{word}\t{times}\n" for word, times in pairs)
    return 0


def run_mapreduce(args: argparse.Namespace) -> int:
    from ..engines.hadoop.stock import stock_wordcount

    options = {name: getattr(args, name) for name in ("engine", "reducers", "combiner")}
    if args.split_size is not None:
        options["split_size"] = args.split_size
    with ticking("Running the job"):
        result = stock_wordcount(_corpus([args.input], args), args.output, **options)
    sys.stdout.writelines(f"{name}={value}\n" for name, value in result.counters.items())
    return 0


def run_lab(args: argparse.Namespace) -> int:
    from ..text.samples import COURSE
    from .folder import course_folder
    from .lab import open_lab

    args.folder = course_folder(args.folder)
    if args.folder.resolve() != COURSE.resolve():  # which is opened as it is, for its authors
        _lay_out(args.folder, args.solutions)
    return 0 if args.copy_only else open_lab(args.folder, args.jupyter_options)


def _lay_out(folder: Path, solutions: bool | None = None) -> None:
    from .folder import lay_out

    changes = lay_out(folder, solutions)
    renewed = f", {len(changes.renewed)} renewed" if changes.renewed else ""
    print(f"The course is in {folder} ({len(changes.added)} files added{renewed}).")
    for name, beside in changes.offered.items():
        print(f"Your work in {name} is kept. Its new text is in {Path(beside).name}.")
    if not changes.solutions:
        print("The solutions are held back, until this is run with --solutions.")
    sys.stdout.flush()


def run_present(args: argparse.Namespace) -> int:
    from .folder import SLIDES, find_lesson, is_edited
    from .lab import open_lab

    own = Path(args.lesson)
    if own.suffix == ".ipynb" and own.is_file():
        return open_lab(own.parent, args.jupyter_options, own.name)
    lesson = find_lesson(args.lesson)
    _lay_out(SLIDES)
    if is_edited(SLIDES, lesson):
        print(f"{SLIDES / lesson} has your edits. For a fresh copy, rename it.", flush=True)
    return open_lab(SLIDES, args.jupyter_options, lesson)


def run_handouts(args: argparse.Namespace) -> int:
    from .handouts import write_handouts

    print(f"Open {write_handouts(args.folder)} in any browser.")
    return 0


def run_grade(args: argparse.Namespace) -> int:
    from .grade import grade_class

    grade_class(args.folder, args.lessons, args.seed, args.exercises, args.output, args.feedback)
    return 0


def run_cluster(args: argparse.Namespace) -> int:
    from .shell import with_cluster

    return with_cluster(args.script)


def run_fetch(args: argparse.Namespace) -> int:
    from ..engines import jars

    os.environ.pop(jars.OFFLINE, None)  # this is the one command that asks for a download
    for purpose in jars.PURPOSES:
        folder = jars.require(purpose)[0].parent
    print(f"Everything that the course downloads is in {folder}.")
    return 0


def run_doctor(args: argparse.Namespace) -> int:
    from ..engines import jars

    os.environ[jars.OFFLINE] = "1"  # it only looks
    for approach in APPROACHES:
        try:
            right = count(Corpus.from_text("a 词 a"), approach) == {"a": 2, "词": 1}
            verdict = "ok" if right else "ran, but miscounted a test text"
        except (WordCountError, ImportError) as error:
            verdict = f"unavailable: {error}"
        print(f"{approach:<11}{verdict}", flush=True)
    for purpose, what in jars.PURPOSES.items():
        missing, total = len(jars.missing(purpose)), len(jars.listed(purpose))
        state = f"{missing} of {total} jars still to download. Run: wordcount fetch"
        print(f"{purpose:<11}{what}: {state if missing else 'downloaded'}")
    return 0


def run_prepare(args: argparse.Namespace) -> int:
    from ..engines import jvm
    from .prepare import give_way, prepare, prepare_cluster

    if args.when_idle:
        give_way()
    if not jvm.archive().ready:
        with ticking("Preparing Spark, Scala and Hadoop"):
            prepare()
    if not args.when_idle:  # in the background, it would take the ports of the student's own
        prepare_cluster()
    print("Spark, Scala and Hadoop are ready to start quickly.")
    return 0


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="wordcount", description="Count words, many ways.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    counter = commands.add_parser("count", help="print each word and its count")
    counter.add_argument("paths", nargs="+", metavar="PATH", help=SOURCE)
    counter.add_argument("--approach", default=DEFAULT, help=", ".join(APPROACHES))
    counter.add_argument("--rule", default="words", help=" or ".join(RULES))
    counter.add_argument("--top", type=int, metavar="N", help="only the N commonest words")
    counter.add_argument(
        "--add-words", action="append", default=[], metavar="A,B", help="keep these words whole"
    )
    counter.add_argument("--word-list", metavar="FILE", help="a file of such words")
    counter.add_argument("--min-length", type=int, default=1, metavar="N", help="in characters")
    counter.set_defaults(run=run_count)

    job = commands.add_parser("mapreduce", help="run Hadoop's stock WordCount job")
    job.add_argument("input", help=SOURCE)
    job.add_argument("output", help="a folder that does not exist yet")
    job.add_argument("--engine", default="simulator", help="simulator or hadoop")
    job.add_argument("--reducers", type=int, default=1, metavar="R")
    job.add_argument("--split-size", type=int, metavar="BYTES")
    job.add_argument("--combiner", action="store_true", help="add up within each map task")
    job.set_defaults(run=run_mapreduce)

    for command in (counter, job):
        command.add_argument("--encoding", help="such as gbk; guessed for each file by default")
        command.add_argument(
            "--errors", choices=["strict", "replace"], help="replace damaged bytes"
        )

    lab = commands.add_parser(
        "lab",
        help="copy out the lessons and open them",
        epilog="Options after -- go to JupyterLab.",
    )
    lab.add_argument("folder", nargs="?", type=Path, default=Path("wordcount-course"))
    lab.add_argument(
        "--solutions",
        action=argparse.BooleanOptionalAction,
        help="release the solutions, or hold them back; the folder remembers",
    )
    lab.add_argument("--copy-only", action="store_true", help="do not open JupyterLab")
    lab.set_defaults(run=run_lab)

    present = commands.add_parser(
        "present", help="show a lesson as slides", epilog="Options after -- go to JupyterLab."
    )
    present.add_argument("lesson", help="a lesson's number, or the path of your own notebook")
    present.set_defaults(run=run_present)

    handouts = commands.add_parser("handouts", help="write the course as offline web pages")
    handouts.add_argument("folder", nargs="?", type=Path, default=Path("handouts"))
    handouts.set_defaults(run=run_handouts)

    grade = commands.add_parser(
        "grade",
        help="mark a class's exercises",
        description="Prints a CSV table of marks. This RUNS THE STUDENTS' CODE, with your "
        "account's rights: use a spare account or a virtual machine.",
    )
    grade.add_argument("folder", type=Path, help="holds one folder for each student")
    grade.add_argument("--lessons", metavar="LIST", help="such as 1-4 or 2,5; by default all")
    grade.add_argument("--seed", type=int, metavar="N", help="for texts that no student has met")
    grade.add_argument("--output", type=Path, metavar="FILE", help="a new file for the table")
    grade.add_argument("--feedback", type=Path, metavar="FOLDER", help="a new folder for reports")
    grade.add_argument("--exercises", type=Path, metavar="FILE", help="your extra_exercises.py")
    grade.set_defaults(run=run_grade)

    cluster = commands.add_parser(
        "cluster",
        help="start HDFS and YARN, and a shell that has their commands",
        description="Starts HDFS and YARN, and runs SCRIPT, or else your shell, with hdfs, hadoop, "
        "yarn and mapred on the path. When that ends, the cluster stops and its files go.",
    )
    cluster.add_argument("script", nargs="?", type=Path, metavar="SCRIPT", help="run with sh")
    cluster.set_defaults(run=run_cluster)

    fetch = commands.add_parser("fetch", help="download what the Hadoop cluster and Java need")
    fetch.set_defaults(run=run_fetch)

    doctor = commands.add_parser("doctor", help="try each engine, and say how to get missing ones")
    doctor.set_defaults(run=run_doctor)

    prepare = commands.add_parser("prepare", help="make Spark, Scala and Hadoop start quickly")
    prepare.add_argument("--when-idle", action="store_true", help="let other programs go first")
    prepare.set_defaults(run=run_prepare)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    cut = words.index("--") if words[:1] in (["lab"], ["present"]) and "--" in words else len(words)
    args = make_parser().parse_args(words[:cut])
    args.jupyter_options = words[cut + 1 :]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")
    try:
        status: int = args.run(args)
        sys.stdout.flush()
        return status
    except WordCountError as error:
        print(f"wordcount: {error}", file=sys.stderr)
        return error.status
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # or Python tries the output again at exit
        if isinstance(error, BrokenPipeError):  # a reader such as `head` has seen enough
            return 0
        print(f"wordcount: {error}", file=sys.stderr)
        return 1
