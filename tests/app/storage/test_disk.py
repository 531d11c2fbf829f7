import ast

from support.paths import ROOT

WRITES = {"write_text", "write_bytes", "mkdir", "makedirs", "touch", "unlink", "rmdir", "rename", "truncate"}


def writes(call):
    name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
    texts = [arg.value for arg in (*call.args, *(k.value for k in call.keywords)) if isinstance(arg, ast.Constant)]
    return name in WRITES or (name == "open" and any(str(text).strip("bt") in ("w", "a", "x", "r+") for text in texts))


def test_only_storage_writes_to_disk():
    sources = (path for package in ("app", "ai", "engine", "maps") for path in (ROOT / package).rglob("*.py"))
    writers = {
        path.parent
        for path in sources
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and writes(node)
    }
    assert writers == {ROOT / "app" / "storage"}
