"""A small backup as a code that fits in a link or a QR code.

"SK", the stored format's number and a hyphen, then the backup's contents: deflated, in base 32.
Capitals and digits take the least room in a QR code, and no chat app takes them for markup.
"""

import base64
import re
import zlib
from collections.abc import Callable

import msgspec

from scorekeeper.club.library import Backup
from scorekeeper.errors import Refused
from scorekeeper.formats.backup import KIND, file_around, read_backup, read_backup_gradually
from scorekeeper.formats.limits import MAX_CODE, MAX_CODE_UNPACKED, MAX_LINK
from scorekeeper.i18n import _
from scorekeeper.sync.upgrade import FORMAT

_BREAK = r"[\s>]{0,9}"  # A wrapped line may end anywhere, and the next may be quoted.
_CODE = re.compile(
    rf"(?<![A-Z0-9])S{_BREAK}K{_BREAK}(\d{{1,3}}){_BREAK}-{_BREAK}([A-Z0-9]*)",
    re.ASCII | re.IGNORECASE,
)
# What most codes hold, which deflate can then leave out. Each code needs its format's very bytes.
_FORMAT_2_TEXT = (
    b'"rule_sets":[{"id":"","rules":{"name":"","based_on":"call-bridge","calls":{"min":2,"max":12},'
    b'"points":{"per_extra":0},"bonus":{"on":true,"max_extra":1},"blind":{"on":true},'
    b'"end":{"rounds":0,"target":500,"ties":"play-on"},"deal":{"passes":"backward"},'
    b'"takeovers":[{"seat":3,"until":2,"player":{"keeps_result":true}],"layout":"","dated":17'
    b'"ended":true,"uncounted":true,"foul":[1],"adjust":[0,0,-20,0],"corrected":[0,1],"dealer":0}'
    b'"settings":{"currency":"Rs"},"payments":[{"id":"","payer":"01","payee":"01","money":1000,'
    b'"at":17}],"people":[{"id":"01","name":"","last_played":17,"merged_into":"01","matched_as":"'
    b'{"games":[{"id":"01","players":[{"id":"01","name":""}],"rules":{"stakes":{"on":true,"stake":'
    b'"hand":{"calls":[null,null,null,null],"tricks":[null,null,null,null]},"evening":"01'
    b'","started":17,"updated":17,"first_dealer":1,"rounds":[{"calls":[3,2,4,3],"tricks":[3,3,4,3]},'
    b'{"calls":[2,4,3,2],"tricks":[4,2,3,4]}],"edits":{"":" 1:c0c1c2c3t0t1t2t3 2:c1c2c3c0t1t2t3t0'
    b" 3:c2c3c0c1t2t3t0t1 4:c3c0c1c2t3t0t1t2 5:c0c1c2c3t0t1t2t3"
    b'"},"last_number":17,"on_account":true},{"id":"01'
)
_COMMON_TEXT = _FORMAT_2_TEXT + (
    b'"deletions":[{"id":"01","seen":{"":95},"evening":"01","at":17,"on_account":true}],"out":[4],'
    b'"cards":,"trumps":"","away":[],"takes_turns":true,"other_groups":[{"left":["01"],"edits":{"'
    b'":" 0:n"}}],"settings":{"currency":"Rs"},"payments":[{"id":"01","payer":"01","payee":"01",'
    b'"money":500,"at":17,"evening":"01","after":"01","forgiven":true,"unticked":true}],'
    b'"groups":[{"id":"01","heard":{"":17},"whole":{"":17}}],"placings":[{"id":"01","group":"01'
    b'","guessed":true}],"remainder":{"until":17,"count":1,"digest":"'
    b'{"games":[{"id":"01","players":["01","01"],"rules":{"stakes":{"on":true,"stake":'
)


def write_code(backup: Backup, letters: int = MAX_LINK) -> str | None:
    """None where it takes more than that many letters."""
    contents = msgspec.json.encode(backup)
    if len(contents) > MAX_CODE_UNPACKED:
        return None
    packer = zlib.compressobj(9, zdict=_COMMON_TEXT)
    packed = base64.b32encode(packer.compress(contents) + packer.flush()).decode().rstrip("=")
    code = f"SK{FORMAT}-{packed}"
    return code if len(code) <= letters else None


def read_code(text: str) -> Backup:
    """From a link or a code, with any words around it. Raises Refused."""
    too_long = Refused(_("This is longer than any link that the app makes."))
    if len(text) > 4 * MAX_CODE:
        raise too_long
    found = max(_CODE.finditer(text), key=lambda match: len(match[2]), default=None)
    if found is None:
        raise Refused(_("There is no Scorekeeper link or code in this."))
    if int(found[1]) > FORMAT:
        raise Refused(
            _("This link is from a newer version of Scorekeeper. Update the app to open it.")
        )
    if len(found[2]) > MAX_CODE:
        raise too_long
    # Mail and chat break a long line, and quote it. The code marks its own end, and has a checksum.
    letters = re.sub("[^A-Za-z2-7]", "", text[found.start(2) :]).upper()
    contents = _unpacked(letters, _FORMAT_2_TEXT if int(found[1]) == 2 else _COMMON_TEXT)
    if not contents or int(found[1]) < 2:
        raise Refused(
            _("This link is cut off or was changed. Ask for it again, and copy all of it.")
        )
    return read_backup(file_around(contents, int(found[1])))


def holds_code(text: str) -> bool:
    """Whole or cut off. A sheet's row, such as "SK 3 -4", is too short to pass for one."""
    return "/receive/" in text or any(len(found[2]) >= 12 for found in _CODE.finditer(text))


async def read_sent_file(data: bytes, progress: Callable[[float], None]) -> Backup:
    """A backup, or a text that holds a link or a code."""
    text = data.decode(errors="replace") if len(data) <= 4 * MAX_CODE else ""
    if (_CODE.search(text) or "://" in text) and KIND not in text:
        return read_code(text)
    return await read_backup_gradually(data, progress)


def _unpacked(letters: str, common_text: bytes) -> bytes | None:
    unpacker = zlib.decompressobj(zdict=common_text)
    packed = base64.b32decode(letters + "A" * (-len(letters) % 8))
    try:
        contents = unpacker.decompress(packed, MAX_CODE_UNPACKED + 1)
    except zlib.error:
        return None
    if len(contents) > MAX_CODE_UNPACKED:
        raise Refused(_("This link holds more than any that the app makes."))
    return contents if unpacker.eof else None
