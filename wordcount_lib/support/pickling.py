"""Sending a notebook's functions to another process."""

import io
import marshal
from types import CodeType
from typing import Any

import cloudpickle


class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """Sends functions with the name of their cell, which cloudpickle drops and tracebacks need."""

    def reducer_override(self, thing: object) -> Any:
        if isinstance(thing, CodeType):
            return marshal.loads, (marshal.dumps(thing),)
        return super().reducer_override(thing)


def dumps(thing: object) -> bytes:
    Pickler(saved := io.BytesIO()).dump(thing)
    return saved.getvalue()
