"""The screens as a native build has them, with a device that does what it is asked."""

from flet.messaging.protocol import MessageAction

from tests.ui.headless import Headless, names, walk


class NativeApp(Headless):
    """`refused` names the calls that fail. `files` has the name and bytes of each one sent out."""

    def __init__(self):
        super().__init__()
        self.refused, self.files = set(), []
        patch = self.flet.apply_page_patch
        self.flet.apply_page_patch = lambda page: patch(page | {"web": False})

    def send_message(self, message):
        call = message.body
        is_call = message.action == MessageAction.INVOKE_METHOD
        if not is_call or call.name in self.refused or call.name not in _ANSWERS:
            super().send_message(message)
            return
        self.calls.append(call.name)
        self.arguments.append(call.args)
        if call.name == "save_file":
            self.files.append((call.args["file_name"], call.args["src_bytes"]))
        self.files += [(file.name, file.data) for file in call.args.get("files", ())]
        answer = self.flet.handle_invoke_method_results
        self.loop.call_soon(answer, call.control_id, call.call_id, _ANSWERS[call.name], None)

    def dialog(self):
        return next(dialog for dialog in self.page._dialogs.controls if dialog.open)

    async def pick_file(self, row, path):
        """Answer the picker with a path, and with no bytes, which must not have been asked for."""
        rows = (c for c in walk(self.page) if getattr(c, "action", None))
        action = next(c for c in rows if names(c)[0].startswith(row)).action
        assert not action.args["with_data"]
        file = {"id": 0, "name": path.name, "size": 0, "path": str(path)}
        await self.send(self.flet.index[action.service_id], "result", {"files": [file]})


_SHARED = {"status": "success", "raw": ""}
_ANSWERS = {"share_files": _SHARED, "share_text": _SHARED, "save_file": "a path"}
