"""Keeping the screen on while a game is played."""

import flet as ft

from scorekeeper.ui.shell.actions import Actions
from scorekeeper.ui.shell.device import Device


class WakeLock:
    def __init__(self, device: Device, actions: Actions) -> None:
        self._device, self._actions = device, actions
        self._wanted = False

    def set(self, wanted: bool) -> None:
        if wanted != self._wanted:
            self._wanted = wanted
            self._actions.spawn(self._device.keep_awake, wanted)

    def app_state_changed(self, event: ft.AppLifecycleStateChangeEvent) -> None:
        # The system lets go of a wake lock whenever the app is out of sight.
        if event.state == ft.AppLifecycleState.RESUME and self._wanted:
            self._actions.spawn(self._device.keep_awake, True)
