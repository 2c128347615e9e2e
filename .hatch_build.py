"""Keeps the editable install's .pth file ASCII.

Before Python 3.12.4, Windows reads that file in its code page, so a path with Chinese in it is
not found, or stops Python from starting at all.
"""

from zipfile import ZipFile

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class AsciiPath(BuildHookInterface):
    def finalize(self, version, build_data, artifact_path):
        if version != "editable" or self.root.isascii():
            return
        with ZipFile(artifact_path) as wheel:
            files = {name: wheel.read(name) for name in wheel.namelist()}
        with ZipFile(artifact_path, "w") as wheel:
            for name, content in files.items():
                line = f"import sys; sys.path.append({self.root!a})\n"
                wheel.writestr(name, line if name.endswith(".pth") else content)
