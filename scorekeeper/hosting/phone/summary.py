"""The names and totals that the loading page shows, in web/summary.js, while Python starts."""

import json

from scorekeeper.i18n import Locale, using_locale
from scorekeeper.session import Session


def summary_of(session: Session, device_language: str) -> str:
    """The game in play as JSON, ready to show. Empty where there is none."""
    sheet = session.game_in_play()
    if sheet is None:
        return ""
    language = session.settings.language or device_language
    with using_locale(Locale(language, session.settings.native_digits)):
        totals = [(side.name, side.total.shown) for side in sheet.sides]
        return json.dumps({"language": language, "title": sheet.progress, "totals": totals})
