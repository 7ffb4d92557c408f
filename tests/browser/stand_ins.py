"""Scripts that make Chromium refuse what a real phone's browser refuses."""

ANDROID = {
    "user_agent": "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36"
}
IPHONE = {
    "user_agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 18_4 like Mac OS X) AppleWebKit/605.1.15 "
    "(KHTML, like Gecko) Version/18.4 Mobile/15E148 Safari/604.1"
}
# Android's web view, in which some chat apps open links.
CHAT_APP = {"user_agent": ANDROID["user_agent"].replace("; K)", "; K; wv)")}
IPHONE_WEB_VIEW = "delete Navigator.prototype.serviceWorker; delete Navigator.prototype.clipboard;"
# Flutter tells the system by this, and only then by the user agent.
IPHONE_PLATFORM = """Object.defineProperty(navigator, "platform", { value: "iPhone" });"""

# On a phone, Flutter builds its accessible tree only for a tap in the very middle.
PHONE_SEMANTICS = """
setInterval(() => {
    const middle = { clientX: innerWidth / 2, clientY: innerHeight / 2, bubbles: true };
    const placeholder = document.querySelector("flt-semantics-placeholder");
    placeholder?.dispatchEvent(new MouseEvent("click", middle));
}, 50);
"""

# A tap allows one thing that needs a tap. Its five seconds are up when `slow` is set.
_TAPS = """
window.device ??= { tapped: false, slow: false, shared: [], opened: [], wakeLocks: [] };
addEventListener("click", (event) => {
    if (!event.isTrusted) return;
    device.tapped = !device.slow;
    device.slow = false;
}, true);
"""

_SHARE_SHEET = """
navigator.canShare = () => true; // Chrome's says yes to kinds that its `share` then refuses.
navigator.share = async ({ files = [], text }) => {
    const allowed = device.tapped && files.every((file) => KINDS.test(`${file.name} ${file.type}`));
    device.tapped = false;
    if (!allowed) throw new DOMException("Permission denied", "NotAllowedError");
    if (device.backsOut) throw new DOMException("Share canceled", "AbortError");
    device.shared.push({ name: files[0]?.name, text: text ?? (await files[0].text()) });
};
window.open = (address) => device.opened.push(address);
"""
CHROME_SHARE_SHEET = _TAPS + _SHARE_SHEET.replace(
    "KINDS", r"/\.(png image.png|pdf application.pdf|csv text.csv|txt text.plain)$/"
)
SAFARI_SHARE_SHEET = _TAPS + _SHARE_SHEET.replace("KINDS", "/./")

SAFARI_WAKE_LOCK = (
    _TAPS
    + """
navigator.wakeLock.request = async () => {
    device.wakeLocks.push(device.tapped ? "granted" : "refused");
    if (!device.tapped) throw new DOMException("Permission was denied", "NotAllowedError");
    return Object.assign(new EventTarget(), { release() {} });
};
"""
)

# Android's share sheet posts a form, as the app's manifest tells it to.
SHARE_WITH_APP = """async ({ text, bytes, fileName }) => {
    const { share_target: { params, ...target } } = await (await fetch("manifest.json")).json();
    const form = Object.assign(document.createElement("form"), target);
    const input = form.appendChild(document.createElement(fileName ? "input" : "textarea"));
    if (fileName) {
        const picked = new DataTransfer();
        picked.items.add(new File([bytes ? new Uint8Array(bytes) : text], fileName));
        Object.assign(input, { type: "file", name: params.files[0].name, files: picked.files });
    } else {
        Object.assign(input, { name: params.text, value: text });
    }
    document.body.appendChild(form).submit();
}"""

NO_STORAGE_API = "delete Navigator.prototype.storage;"
SAFARI_16_3 = "delete window.DecompressionStream;"

# For a worker. The next `count` connections that are used are lost for good, as on an iPhone.
LOSE_CONNECTIONS = """(count) => {
    const lost = new Set();
    const begin = IDBDatabase.prototype.transaction;
    IDBDatabase.prototype.transaction = function (...options) {
        if (lost.size < count) lost.add(this);
        if (!lost.has(this)) return begin.apply(this, options);
        throw new DOMException("Connection to Indexed Database server lost.", "UnknownError");
    };
}"""

# As when a file is in the cloud, or has gone since it was picked.
UNREADABLE_FILES = """() => {
    Blob.prototype.arrayBuffer = () => Promise.reject(new DOMException("", "NotReadableError"));
}"""
