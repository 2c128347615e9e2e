import matplotlib
import pytest

from tests.helpers import PICNIC, fits, mapper, reducer, texts
from wordcount_lib import Corpus, Job, plot_flow, simulate, speech
from wordcount_lib.views.canvas import COLOURS, INK

COMBINED = Job(mapper, reducer, reducer, reducers=2, split_size=20)
ANAGRAMS = Job(
    lambda offset, line: [("".join(sorted(word)), word) for word in line.split()],
    lambda letters, words: [(letters, sorted(set(words)))],
    reducers=2,
)


def test_the_flow_draws_the_trace_up_to_a_stage():
    trace = simulate(COMBINED, PICNIC)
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


def test_pairs_are_partitioned_and_sorted_before_they_are_combined():
    trace = simulate(COMBINED, PICNIC)
    drawn = texts(plot_flow(trace, "partition and sort"))
    first_task = drawn[drawn.index("map-0") + 1 :][:14]
    assert first_task[7:] == ["bun 1", "jam 1", "jam 1", "pie 1", "tea 1", "tea 1", "tea 1"]
    assert "tea 3" not in drawn and "tea 3" in texts(plot_flow(trace, "combine"))
    assert (len(trace.table("partition")), len(trace.table("combine"))) == (14, 10)


def test_a_large_flow_says_what_it_leaves_out_and_keeps_the_followed_word():
    trace = simulate(Job(mapper, reducer, reducers=6, split_size=2000), speech(1862))
    chart = plot_flow(trace, follow="emancipation")
    drawn = texts(chart)
    assert f"Showing 4 of {len(trace.maps)} map tasks; totals count all." in drawn
    assert f"emancipation {dict(trace.output)['emancipation']}" in drawn
    card = drawn[next(n for n, text in enumerate(drawn) if text.startswith("map-")) :]
    shown = next(n for n, text in enumerate(card) if text.endswith(" more")) - 1
    assert card[shown + 1] == f"+{len(trace.maps[int(card[0][4:])].emitted) - shown:,} more"
    assert fits(chart)


def test_a_students_answer_is_drawn_whole():
    words = "lemon melon listen silent enlist tinsel inlets 学习 习学 internationalization "
    trace = simulate(ANAGRAMS, Corpus.from_text(words + " ".join(c + "x" for c in "abcdefghijkl")))
    chart = plot_flow(trace)
    right = [text for text in chart.axes[0].texts if text.get_position()[0] > 985]
    drawn = "".join(text.get_text() for text in right).replace(" ", "")
    assert all(f"{key}[{','.join(group)}]" in drawn for key, group in trace.output)
    assert fits(chart)


@pytest.mark.parametrize(
    ("job", "key", "lit"),
    [(Job(mapper, reducer), "tea", ["tea jam"]), (ANAGRAMS, "aet", ["tea jam", "eat"])],
)
def test_follow_lights_the_lines_that_emitted_the_key(job, key, lit):
    lines = ["steam", "tea jam", "eat"]
    chart = plot_flow(simulate(job, Corpus.from_text("\n".join(lines))), follow=key)
    drawn = [text for text in chart.axes[0].texts if text.get_text() in lines]
    assert [text.get_text() for text in drawn if text.get_color() == INK] == lit


def test_tiny_splits_show_the_tasks_that_have_work():
    drawn = texts(plot_flow(simulate(Job(mapper, reducer, split_size=4), PICNIC)))
    assert set(PICNIC.read_text().splitlines()) <= set(drawn) and "nothing" not in drawn


def test_a_map_only_job_and_values_of_any_kind():
    job = Job(lambda offset, line: [([offset], {"n": (1, None)}), (line, None)], None, reducers=0)
    drawn = texts(plot_flow(simulate(job, Corpus.from_text("tea"))))
    assert {"map-0 writes part-m-00000", "[0] {n:(1,-)}"} <= set(drawn) and "Shuffle" not in drawn


def test_a_followed_key_is_found_in_its_group_and_in_what_that_group_wrote():
    def ranked(key, offsets):
        yield len(offsets), key[0]

    job = Job(lambda offset, line: [((line, offset), offset)], ranked, group_by=lambda key: key[0])
    chart = plot_flow(simulate(job, Corpus.from_text("a\nb\nb\nc\n")), follow=("b", 4))
    lit = [text.get_text() for text in chart.axes[0].texts if text.get_color() == "white"]
    assert [text for text in lit if len(text) > 1] == ["(b,4) 4", "(b,4) 4", "(b,2) [2,4]", "2 b"]
