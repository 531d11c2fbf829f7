"""Writing a command that the user can paste into their shell."""

import os
import re
import shlex
import sys
from pathlib import Path


def quoted(path: Path) -> str:
    """A path as one argument: for cmd.exe and PowerShell on Windows, and elsewhere for a POSIX shell."""
    text = f".{os.sep}{path}" if str(path).startswith("-") else str(path)
    if sys.platform != "win32":
        return shlex.quote(text)
    if re.fullmatch(r"[\w.:\\/-]+", text):
        return text
    if re.search("[$`\u201c-\u201e]", text):  # PowerShell, the default shell, would act on these between double quotes
        return "'" + re.sub("['\u2018-\u201b]", r"\g<0>\g<0>", text) + "'"
    return f'"{text}"'
