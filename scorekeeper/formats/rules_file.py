"""House rules as TOML."""

import re
import tomllib

from scorekeeper.errors import Refused, excerpt
from scorekeeper.formats.incoming import text_lines
from scorekeeper.formats.limits import MAX_RULES_BYTES, MAX_RULES_LINE
from scorekeeper.i18n import _
from scorekeeper.rules import Rules, from_mapping, to_mapping


def write_rules(rules: Rules) -> bytes:
    import tomli_w

    return tomli_w.dumps(to_mapping(rules)).encode()


def read_rules(data: bytes) -> Rules:
    """Raises Refused, naming the line or the key at fault."""
    lines = text_lines(data, "rules", MAX_RULES_BYTES)
    for number, line in enumerate(lines, 1):
        if len(line.rstrip("\n")) > MAX_RULES_LINE:
            raise Refused(
                _("Line {line} is longer than {most} characters.", line=number, most=MAX_RULES_LINE)
            )
    try:
        mapping = tomllib.loads("".join(lines).replace("\xa0", " "))  # As pasted from a chat.
    except tomllib.TOMLDecodeError as error:
        raise _not_toml(str(error), lines) from None
    except RecursionError:
        raise Refused(_("The file has lists nested too deeply to be house rules.")) from None
    return from_mapping(mapping)


def _not_toml(error: str, lines: list[str]) -> Refused:
    place = re.search(r"\(at line (\d+), column \d+\)$", error)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    if error.startswith(("Cannot overwrite", "Cannot declare")):
        cause = _("This key is given twice.")
    else:
        cause = _(
            "Write one key a line, with a point for decimals and words in straight quotes, "
            'as in per_extra = 0.1, on = true or ties = "share".'
        )
    return Refused(
        _(
            "Line {line} is not valid TOML: “{text}”. {cause}",
            line=number,
            text=excerpt(lines[number - 1].strip()),
            cause=cause,
        )
    )
