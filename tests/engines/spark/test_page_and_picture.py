from http.cookiejar import CookieJar
from operator import add
from urllib.error import HTTPError
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.helpers import fits, needs, texts
from wordcount_lib import WordCountError, plot_stages, spark_page, stages, start_spark
from wordcount_lib.engines.spark.session import stop_spark

pytestmark = needs("jvm")


@pytest.fixture(scope="module")
def spark():
    yield start_spark(settings={"spark.ui.enabled": "true"})
    stop_spark()


def test_the_page_opens_only_from_its_link(spark):
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))
    address = spark.sparkContext.uiWebUrl
    assert address.startswith("http://127.0.0.1:")
    for path in ("/jobs/", "/jobs/?key=", "/api/v1/applications", "/environment/"):
        with pytest.raises(HTTPError, match="403"):
            browser.open(address + path)
    assert b"Spark Jobs" in browser.open(spark_page(spark).url).read()
    assert b"wordcount" in browser.open(f"{address}/api/v1/applications").read()


def test_the_picture_has_the_stages_that_spark_then_runs(spark):
    left = spark.sparkContext.parallelize([(1, 1)], 3).reduceByKey(add, 8)
    joined = left.join(spark.sparkContext.parallelize([(1, 2)], 2), 4)
    chart = plot_stages(joined)
    joined.count()
    titles = [f"stage {n}: {tasks} tasks" for n, tasks in enumerate(stages(spark)["tasks"])]
    assert [text for text in texts(chart) if text.startswith("stage")] == titles and fits(chart)
    assert "+2" in texts(chart)
    with pytest.raises(WordCountError, match="pass its .rdd"):
        plot_stages(spark.range(1))
