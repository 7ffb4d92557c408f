"""The names and totals that the loading page shows, in web/summary.js, while Python starts."""

import json

from scorekeeper.i18n import Locale, using_locale
from scorekeeper.present.words import progress_text
from scorekeeper.session import Session
from scorekeeper.ui.sheet.totals import totals_of


def summary_of(session: Session, device_language: str) -> str:
    """The game in play as JSON, ready to show. Empty where there is none."""
    sheet = session.game_in_play()
    if sheet is None:
        return ""
    language = session.settings.language or device_language
    with using_locale(Locale(language, session.settings.native_digits)):
        totals = [(total.name, total.figure) for total in totals_of(sheet)]
        return json.dumps({"language": language, "title": progress_text(sheet), "totals": totals})
