import pytest

from tests.browser.driver import NO_WEBGL, STILL, Phone, chromium


# No wider: while Playwright is up, no test can call `asyncio.run`.
@pytest.fixture(scope="module")
def browser():
    with chromium(*NO_WEBGL) as browser:
        yield browser


@pytest.fixture
def open_phone(browser):
    """Opens pages as `Phone.open` does. The test fails if one tries to reach another host."""
    phones = []

    def open_phone(url, **options):
        phones.append(Phone.open(browser, url, **STILL | options))
        return phones[-1]

    yield open_phone
    for phone in phones:
        phone.page.context.close()
    assert [request for phone in phones for request in phone.outside] == []


@pytest.fixture
def phone(server, open_phone):
    """The app at 360×640, on an empty data folder."""
    return open_phone(server.url)
