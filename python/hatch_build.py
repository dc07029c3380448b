"""Adds the command, the libraries and the headers to the wheel."""

import os
import shutil
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Names an installed roctap to pack. Without it, as under `pip install`, one is built.
PREFIX_VARIABLE = "ROCTAP_WHEEL_PREFIX"


class NativeFiles(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        prefix = Path(os.environ.get(PREFIX_VARIABLE) or self.build_prefix()).resolve()

        # This tag promises nothing about glibc. `make wheel` has auditwheel check and replace it.
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_")
        build_data["pure_python"] = False

        # Not a launcher in Python, whose ignored signals and locale the program would inherit.
        build_data["shared_scripts"][str(prefix / "bin/roctap")] = "roctap"
        build_data["shared_data"][str(prefix / "lib/roctap")] = "lib/roctap"

        # These have AMD's names, so in the environment's own lib/ they could hide or replace AMD's.
        # A wheel cannot hold the links NAME.so, nor therefore the pkg-config files that need them.
        for path in [*prefix.glob("lib/*.so.*"), prefix / "lib/cmake", prefix / "include"]:
            build_data["force_include"][str(path)] = f"roctap/{path.relative_to(prefix)}"

    def build_prefix(self) -> str:
        missing = [tool for tool in ("cargo", "cc", "make") if not shutil.which(tool)]
        if missing:
            self.app.abort(
                f"roctap cannot be built without {' and '.join(missing)} on PATH; "
                "install Rust, a C compiler and make, or install a wheel from `make wheel`"
            )
        self.folder = tempfile.TemporaryDirectory(prefix="roctap-wheel-")
        command = ["make", "install-runtime", "DESTDIR=", f"PREFIX={self.folder.name}"]
        subprocess.run(command, cwd=self.root, check=True)
        return self.folder.name
