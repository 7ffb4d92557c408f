"""Python source without what only its readers need, which is a third of its download."""

import ast
import re
from functools import cache
from itertools import groupby

_NOTICE = re.compile(rb"copyright|licen[cs]e|\(c\)|coding[:=]", re.IGNORECASE)


@cache
def trimmed(source: bytes) -> bytes:
    """Without docstrings and comment lines, but for legal notices. Every line keeps its number."""
    try:
        tree = ast.parse(source)
    except SyntaxError:  # The browser's Python is newer than this one.
        return source
    lines = source.splitlines(keepends=True)
    in_strings: set[int] = set()
    for node in ast.walk(tree):
        match node:
            case ast.Expr(value=ast.Constant(value=str())):
                _empty_docstring(lines, node)
            case ast.Constant() | ast.JoinedStr():
                in_strings.update(range(node.lineno, node.end_lineno or 0))

    def is_comment(index: int) -> bool:
        return index not in in_strings and lines[index].lstrip().startswith(b"#")

    kept = []
    for comments, indices in groupby(range(len(lines)), is_comment):
        block = [lines[index] for index in indices]
        kept += [b"\n"] * len(block) if comments and not _is_notice(block) else block
    return b"".join(kept)


def _empty_docstring(lines: list[bytes], text: ast.Expr) -> None:
    span = slice(text.lineno - 1, text.end_lineno)
    block = lines[span]
    indent, after = block[0][: text.col_offset], block[-1][text.end_col_offset :]
    if not indent.strip() and not after.strip() and not _is_notice(block):
        lines[span] = [indent + b'""\n', *[b"\n"] * (len(block) - 1)]


def _is_notice(block: list[bytes]) -> bool:
    return any(map(_NOTICE.search, block))
