"""Compile the engine. Where that fails, the package installs without it and runs plain."""

import ast
import os
import re
import runpy
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

BUILD = runpy.run_path("src/ageofciv/engine/sources.py")
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,  # C types come from the .pxd files
    "infer_types": True,
    "boundscheck": False,
    "wraparound": False,
    "auto_pickle": False,
    "initializedcheck": False,
    "cpow": True,
}
# Debian's Python builds at -O2, which leaves the network's loops without vector instructions.
# Python's -fwrapv slows indexing, and no signed integer here overflows, or the builds would differ.
# A square root that must set errno cannot use vector instructions.
FLAGS = [] if sys.platform == "win32" else ["-O3", "-g0", "-fno-wrapv", "-fno-math-errno"]
FLAGS += os.environ.get("CFLAGS", "").split() if FLAGS else []  # again, so that they win
LARGEST_C_LITERAL = 2**31 - 1


def is_own_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.ImportFrom) and str(node.module).startswith("ageofciv")


def without_prefix(code: str) -> str:
    return re.sub(r"\bc\.(?=[A-Z])", "", code)


def names_defined(node: ast.stmt) -> list[str]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return [node.name]
    targets = [node.target] if isinstance(node, ast.AnnAssign) else getattr(node, "targets", [])
    return [each.id for t in targets for each in ast.walk(t) if isinstance(each, ast.Name)]


def constant(node: ast.stmt, known: dict[str, int]) -> dict[str, int]:
    """The name and value of `NAME: Final = integer`."""
    if isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "Final" and node.value:
        value = eval(without_prefix(ast.unparse(node.value)), dict(known))
        if isinstance(value, int):
            return {ast.unparse(node.target): value}
    return {}


def word_declarations(words: dict[str, int]) -> str:
    """Give constants of 64 bits to C as literals. Cython would make Python objects of them."""
    lines = (f'    unsigned long long {name} "{value}ULL"' for name, value in words.items())
    return "\n".join(("cdef extern from *:", *lines))


def with_avx2_twins(code: str, types: str) -> tuple[str, str]:
    """Compile each `vectorized` function twice, and choose by the processor when it is called."""
    for declaration in re.finditer(r"cdef vectorized (\w+)(\(.*\))( noexcept.*)", types):
        name, parameters, clauses = declaration.groups()
        names = f"({', '.join(re.findall(r'([a-z_]+)[,)]', parameters))})"
        types = types.replace(
            declaration[0],
            f"cdef void {name}_anywhere{parameters}{clauses}\n"
            f"cdef void_for_avx2 {name}_avx2{parameters}{clauses}\n"
            f"cdef inline void {name}{parameters}{clauses}",
        )
        code = code.replace(f"\ndef {name}(", f"\ndef {name}_anywhere(") + (
            f"\n\ndef {name}_avx2{names}:\n    {name}_anywhere{names}\n\n"
            f"def {name}{names}:\n    if has_avx2():\n        {name}_avx2{names}\n"
            f"    else:\n        {name}_anywhere{names}"
        )
    return code, types


def join_sources(folder: Path) -> Path:
    """Join the modules into one, constants inlined, so that C can inline across files."""
    constants: dict[str, int] = {}
    defined_in: dict[str, str] = {}  # the joined files share one namespace
    code = ["import cython", f"FINGERPRINT = {BUILD['fingerprint']()!r}"]
    types = ["cimport cython"]
    for path in BUILD["SOURCES"]:
        if path.with_suffix(".pxd").exists():
            types.append(path.with_suffix(".pxd").read_text("utf-8"))
        if path in BUILD["PLAIN_ONLY"]:
            continue
        for node in ast.parse(path.read_text("utf-8")).body:
            for name in names_defined(node):
                if name in defined_in:
                    sys.exit(f"{path.name} defines {name}, and so does {defined_in[name]}")
                defined_in[name] = path.name
            if found := constant(node, constants):
                constants |= found
            elif not is_own_import(node):
                code.append(without_prefix(ast.unparse(node)))
    constants["COMPILED"] = True
    words = {name: constants.pop(name) for name, n in [*constants.items()] if n > LARGEST_C_LITERAL}
    types.insert(1, word_declarations(words))

    folder.mkdir(parents=True, exist_ok=True)
    source = "\n\n".join(code).replace("with without_gil:", "with cython.nogil:")
    joined = with_avx2_twins(source, "\n\n".join(types))
    for suffix, whole in zip((".py", ".pxd"), joined, strict=True):
        text = re.sub(r"\b[A-Z][A-Z_]+\b", lambda name: str(constants.get(name[0], name[0])), whole)
        (folder / f"_compiled{suffix}").write_text(text + "\n", "utf-8")
    return folder / "_compiled.py"


class BuildEngine(build_ext):
    """Translating to C waits until here, since an installer runs this file several times."""

    def build_extension(self, extension: Extension) -> None:
        from Cython.Build import cythonize

        extension.sources = [join_sources(Path("build/joined/ageofciv/engine")).as_posix()]
        options = {"compiler_directives": DIRECTIVES, "include_path": ["build/joined"]}
        extension.sources = cythonize([extension], **options)[0].sources
        super().build_extension(extension)


if __name__ == "__main__":
    engine = Extension("ageofciv.engine._compiled", [], extra_compile_args=FLAGS, optional=True)
    setup(ext_modules=[engine], cmdclass={"build_ext": BuildEngine})
