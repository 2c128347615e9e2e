import inspect
import shutil
import warnings
from collections import Counter

import matplotlib
import pytest

from tests.helpers import PICNIC, ROOT, bars, mapper, python, reducer
from wordcount_lib import (
    Corpus,
    Job,
    WordCountError,
    compare,
    plot_flow,
    plot_times,
    plot_top,
    plot_zipf,
    show_programs,
    simulate,
    speech,
    time_approaches,
)
from wordcount_lib.approaches import functional
from wordcount_lib.approaches import python as plain
from wordcount_lib.views.canvas import COLOURS


def texts(chart):
    return [text.get_text() for text in chart.axes[0].texts]


def fits(chart):
    chart.canvas.draw()
    boxes = [
        text.get_window_extent() for axes in chart.axes for text in [*axes.texts, *chart.texts]
    ]
    return all(box.x0 >= 0 and box.x1 <= chart.bbox.x1 for box in boxes)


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


def test_compare_marks_a_missing_engine_and_shows_the_rest(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda *_, **__: None)
    comparison = compare(PICNIC, ["awk", "python", "functional"])
    assert comparison.agree and "Git for Windows" in repr(comparison)
    assert comparison.to_frame()["result"].tolist() == [
        "reference",
        "agrees with python",
        "unavailable",
    ]
    assert bars(comparison.plot(1), panel=1) == [("tea", 6, "6")]


def test_compare_finds_a_difference(monkeypatch):
    monkeypatch.setattr(functional, "count_fields", lambda corpus: {"a": 2, "c": 1})
    comparison = compare(Corpus.from_text("a a b"), ["python", "functional"])
    assert not comparison.agree and "DIFFERS" in repr(comparison)
    assert comparison.differences().values.tolist() == [["b", 1, 0], ["c", 0, 1]]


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


def test_the_flow_draws_the_trace_up_to_a_stage():
    trace = simulate(Job(mapper, reducer, reducer, reducers=2, split_size=20), PICNIC)
    mapped, whole = plot_flow(trace, "map"), plot_flow(trace)
    assert texts(mapped).count("tea 1") == 6 and "tea 3" not in texts(mapped)
    assert {"tea 3", "tea [3,2,1]", "tea 6", "10 pairs moved"} <= set(texts(whole))
    ribbons = [patch for patch in whole.axes[0].patches if patch.get_alpha()]
    sent = [
        (len(pile), COLOURS[r]) for m in trace.maps for r, pile in enumerate(m.partitions) if pile
    ]
    unit = ribbons[0].get_linewidth() / sent[0][0]
    drawn = [
        (round(r.get_linewidth() / unit), matplotlib.colors.to_hex(r.get_ec())) for r in ribbons
    ]
    assert drawn == sent


def test_a_large_flow_says_what_it_leaves_out_and_keeps_the_followed_word():
    trace = simulate(Job(mapper, reducer, reducers=6, split_size=2000), speech(1862))
    chart = plot_flow(trace, follow="emancipation")
    drawn = texts(chart)
    assert f"Showing 4 of {len(trace.maps)} map tasks; totals count all." in drawn
    assert any(
        text.startswith("emancip") and text.endswith(f" {dict(trace.output)['emancipation']}")
        for text in drawn
    )
    card = drawn[next(n for n, text in enumerate(drawn) if text.startswith("map-")) :]
    shown = next(n for n, text in enumerate(card) if text.endswith(" more")) - 1
    assert card[shown + 1] == f"+{len(trace.maps[int(card[0][4:])].emitted) - shown:,} more"
    assert fits(chart)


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
