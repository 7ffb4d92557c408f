"""Another phone's camera, pointed at the screen."""

from io import BytesIO

import zxingcpp
from PIL import Image

from tests.browser.offline import wait_until


def scan(phone):
    """The link in the QR code on the screen. The picture comes some frames after its name."""
    codes = []

    def look():
        screen = Image.open(BytesIO(phone.page.screenshot()))
        codes.extend(zxingcpp.read_barcodes(screen, zxingcpp.BarcodeFormat.QRCode))
        return codes

    phone.see("QR code")
    wait_until(phone, look)
    return codes[0].text
