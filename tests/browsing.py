"""Opening a report in real headless Chromium."""

from contextlib import contextmanager


@contextmanager
def opened(browser, report, **options):
    """Open a report, and fail on any console error, dialog or request for another file."""
    address, faults = (report / "report.html").as_uri(), []
    with browser.new_context(offline=True, **options) as context:
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        own = (address, "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(address)
        yield page
    assert faults == []
