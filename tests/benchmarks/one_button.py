"""The yardstick for a tap: a Flet page with one button and one label. Takes a port."""

import sys

import flet as ft
import uvicorn


def main(page):
    label = ft.Text("0")

    def count():
        label.value = str(int(label.value) + 1)

    page.add(ft.Button("Count", on_click=count), label)


if __name__ == "__main__":
    app = ft.run(main, export_asgi_app=True, no_cdn=True, web_renderer=ft.WebRenderer.CANVAS_KIT)
    uvicorn.run(app, host="127.0.0.1", port=int(sys.argv[1]), log_level="error")
