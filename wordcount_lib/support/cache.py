"""Where things are kept from one day to the next. All of it can be made again."""

import os
from pathlib import Path


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    chosen = os.environ.get("WORDCOUNT_CACHE") or user_cache_path("wordcount", appauthor=False)
    return Path(chosen).absolute()
