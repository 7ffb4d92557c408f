"""Flet's memoised components, as the screens use them."""

from collections.abc import Callable
from typing import Any, Generic, ParamSpec

import flet as ft

from scorekeeper.i18n import Locale, current_locale, using_locale
from scorekeeper.ui.shell.notices import explain
from scorekeeper.ui.shell.text_size import enlarged

P = ParamSpec("P")


def apology(error: Exception) -> ft.Control:
    return ft.Container(ft.Text(explain(error)), padding=24)


def or_apology(draw: Callable[P, ft.Control], /, *args: P.args, **kwargs: P.kwargs) -> ft.Control:
    """An error that reached Flet in mid-render would leave the page half patched."""
    try:
        return enlarged(draw(*args, **kwargs))
    except Exception as error:
        return apology(error)


class Part(Generic[P]):
    """A component that is drawn again only when its arguments or the language change."""

    def __init__(self, draw: Callable[P, ft.Control]) -> None:
        @ft.component
        def drawn(locale: Locale, *args: Any, **kwargs: Any) -> ft.Control:
            with using_locale(locale):  # Flet draws it later, when the caller's may be gone.
                return or_apology(draw, *args, **kwargs)

        self._component: Callable[..., ft.Control] = ft.memo(drawn)

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> ft.Control:
        return self._component(current_locale.get(), *args, **kwargs)

    def keyed(self, key: str, /, *args: P.args, **kwargs: P.kwargs) -> ft.Control:
        """For a list whose items come and go: without a key, Flet matches them by position."""
        return self._component(current_locale.get(), *args, key=key, **kwargs)
