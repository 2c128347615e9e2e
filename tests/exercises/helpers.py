import pytest

from tests.helpers import needs
from wordcount_lib.exercises.catalogue import EXERCISES


def param(number, *rest, name=""):
    return pytest.param(
        number, *rest, marks=needs(*EXERCISES[number].needs), id=f"{number} {name}"[:44]
    )


every_exercise = pytest.mark.parametrize("number", [param(number) for number in EXERCISES])


def defined(source):
    exec(source, variables := {"__name__": "__main__"})
    return variables["answer"]
