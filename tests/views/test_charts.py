import inspect
import sys
import warnings
from collections import Counter

import matplotlib
import pytest

from tests.helpers import (
    PICNIC,
    ROOT,
    bars,
    fits,
    mapper,
    needs,
    python,
    reducer,
    smallest_label,
    texts,
)
from wordcount_lib import (
    Job,
    WordCountError,
    plot_flow,
    plot_panels,
    plot_times,
    plot_top,
    plot_zipf,
    show_programs,
    simulate,
    time_approaches,
)
from wordcount_lib.approaches import python as plain
from wordcount_lib.support import processes


def test_bars_are_labelled_with_the_largest_on_top():
    chart = plot_top(Counter({"b": 2, "rare": 1, "tea": 1200, "a": 2}), 3)
    assert bars(chart) == [("tea", 1200, "1,200"), ("a", 2, "2"), ("b", 2, "2")]
    assert 'alt="Bar chart. Top 3 words: tea 1,200, a 2, b 2."' in chart.to_html()


def test_chinese_has_glyphs_and_global_settings_are_untouched():
    before = list(matplotlib.rcParams["font.family"])
    with warnings.catch_warnings(action="error"):  # matplotlib warns of each missing glyph
        plot_top({"词频": 3, "學習": 2, "żółw": 1}, title="统计").canvas.draw()
    assert matplotlib.rcParams["font.family"] == before


def test_awkward_words_stay_text_and_inside_the_picture():
    chart = plot_top(
        {"$x^$": 5, '"><b>': 4, "null": 3, "W" * 5000: 2, "词" * 5000: 1}, title="$$" * 99
    )
    assert [label for label, _, _ in bars(chart)][:3] == ["$x^$", '"><b>', "null"]
    assert fits(chart) and "<b>" not in chart.to_html()


def test_no_words():
    assert texts(plot_top({})) == ["no words"]


@pytest.mark.parametrize("arguments", [([("a", 1)],), ({"a": 1}, 0), ({"a": "1"},)])
def test_what_cannot_be_charted_is_refused(arguments):
    with pytest.raises(WordCountError):
        plot_top(*arguments)


def test_zipf_is_count_against_rank_on_log_axes():
    axes = plot_zipf({"a": 2, "b": 6, "c": 3}).axes[0]
    assert axes.lines[0].get_xydata().tolist() == [[1, 6], [2, 3], [3, 2]]
    assert axes.get_xscale() == axes.get_yscale() == "log"


def test_the_programs_shown_are_the_real_ones():
    shown = show_programs()
    assert list(shown) == ["awk", "python", "functional", "mapreduce", "spark"]
    assert shown["python"] == inspect.getsource(plain.count_fields).strip()
    assert shown["awk"] == (ROOT / "wordcount_lib/approaches/wordcount.awk").read_text().strip()
    assert "i &lt;= NF" in shown._repr_html_()


def test_times_are_drawn_and_a_missing_engine_gets_none(monkeypatch):
    monkeypatch.setenv("WORDCOUNT_AWK", "no-such-awk")
    seconds = time_approaches(PICNIC, ["python", "awk"], [100, 1000])
    assert seconds["awk"].isna().all()
    drawn = plot_times(seconds).axes[0].lines[0].get_xydata().tolist()
    assert drawn == [[size / 1e6, seconds.loc[size, "python"]] for size in (100, 1000)]


@needs("awk")
def test_awk_is_timed_with_no_python_around_it(monkeypatch):
    started, run = [], processes.run
    monkeypatch.setattr(processes, "run", lambda *given: started.append(given[1]) or run(*given))
    assert time_approaches(PICNIC, ["awk"], [100])["awk"].notna().all()
    assert len(started) == 1 and sys.executable not in started[0]


def test_every_label_can_be_read_from_the_back_of_a_room():
    counts = {"tea": 1200, "jam": 2}
    for chart in (
        plot_top(counts),
        plot_panels(dict.fromkeys("abcde", counts)),
        plot_zipf(counts),
        plot_times(time_approaches(PICNIC, ["python"], [100])),
        plot_flow(simulate(Job(mapper, reducer, reducer, split_size=4), PICNIC)),
    ):
        assert smallest_label(chart) >= 18


PICTURES = """
import hashlib
from wordcount_lib import Corpus, plot_flow, plot_top, plot_zipf, stock_wordcount
counts = {"词频": 3, "żółw": 2, "tea": 1}
flow = plot_flow(stock_wordcount(Corpus.from_text("词频 tea 词频")))
for chart in (flow, plot_top(counts, title="统计"), plot_zipf(counts)):
    chart.canvas.draw()
    print(hashlib.sha256(chart.to_html().encode()).hexdigest())
"""


def test_pictures_are_quiet_and_the_same_with_no_system_font(tmp_path):
    bare = {"MPLCONFIGDIR": str(tmp_path), "MPL_IGNORE_SYSTEM_FONTS": "1"}
    with_fonts, without = (python("-c", PICTURES, env=env) for env in ({}, bare))
    assert (with_fonts.stderr, without.stderr) == ("", "")
    assert with_fonts.stdout == without.stdout and len(set(without.stdout.split())) == 3


def test_a_persian_non_joiner_is_drawn_as_spelling():
    joined, apart = (plot_top({word: 1}) for word in ("میروم", "می\u200cروم"))
    assert bars(apart)[0][0] == "می\u200cروم" and joined._png() != apart._png()
