"""`%%awk`, `%%scala` and `%%java`. Load them with `%load_ext wordcount_lib`.

The rest of a magic's first line holds the program's arguments. No shell reads them. Quotes keep
spaces, and `{name}` stands for a Python variable, as one argument.
"""

import shlex
from pathlib import Path
from typing import Any

from IPython.core.magic import Magics, cell_magic, magics_class, no_var_expand

from ..errors import WordCountError
from . import awk, compilers, jvm


@magics_class
class EngineMagics(Magics):
    def __init__(self, shell: Any) -> None:
        super().__init__(shell)
        self.variables: dict[str, Any] = shell.user_ns
        self.classes: dict[str, Path] = {}

    def arguments(self, line: str) -> list[Any]:
        words = shlex.shlex(line, posix=True)
        words.whitespace_split = True
        words.escape = words.commenters = ""  # Windows paths hold backslashes
        try:
            return [self.variables[w[1:-1]] if w[:1] + w[-1:] == "{}" else w for w in words]
        except KeyError as name:
            raise WordCountError(f"There is no variable {name}. Run its cell first.") from None
        except ValueError:
            raise WordCountError(f"A quote is not closed in: {line}") from None

    @no_var_expand
    @cell_magic
    def awk(self, line: str, cell: str) -> None:
        """%%awk [-F SEPARATOR] [-v NAME=VALUE] FILE...: run the cell as an awk program."""
        files = self.arguments(line)
        options: list[str] = []
        while files and isinstance(files[0], str) and files[0].startswith(("-F", "-v")):
            taken = 2 if len(files[0]) == 2 else 1
            options, files = options + [str(word) for word in files[:taken]], files[taken:]
        print(awk.run_awk(cell, files, options), end="")

    @no_var_expand
    @cell_magic
    def scala(self, line: str, cell: str) -> None:
        """%%scala [ARGUMENT...]: compile and run the cell, a script or an object with a main."""
        self.run(compilers.main_class(cell) or "Script", line, [compilers.scalac(cell)])

    @no_var_expand
    @cell_magic
    def java(self, line: str, cell: str) -> None:
        """%%java [ARGUMENT...]: compile the cell, and run it if it has a main method.

        Later cells can use its classes.
        """
        name = compilers.java_class(cell)
        earlier = tuple(folder for other, folder in reversed(self.classes.items()) if other != name)
        compiled = compilers.javac(cell, earlier)
        self.classes.pop(name, None)
        self.classes[name] = compiled
        if main := compilers.main_class(cell):
            self.run(main, line, [compiled, *earlier])
        else:
            print(f"Compiled {name}.")

    def run(self, main: str, line: str, classes: list[Path]) -> None:
        print(jvm.run(main, [str(word) for word in self.arguments(line)], classes), end="")
