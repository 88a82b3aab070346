"""Debian's Chromium, driven by Selenium, and able to reach nothing but this machine."""

import shutil
from contextlib import contextmanager

from selenium import webdriver

from tests.live.stage import need


@contextmanager
def chromium(folder):
    need("chromium", "chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    for flag in (
        *("--headless", "--no-sandbox", "--no-proxy-server", f"--user-data-dir={folder}/profile"),
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ):
        options.add_argument(flag)
    service = webdriver.ChromeService(shutil.which("chromedriver"))
    with webdriver.Chrome(options, service) as browser:
        yield browser


def find(browser, selector):
    return browser.find_element("css selector", selector)
