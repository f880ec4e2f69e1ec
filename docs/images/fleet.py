"""python -m docs.images.fleet

Takes the README's picture of the fleet's page, for a made-up fleet.
"""

from pathlib import Path

from reconciler.report.fleet_page import fleet_page
from tests.support.browser import chromium
from tests.support.sample_fleet import sample_fleet

with chromium() as browser:
    page = browser.new_page(viewport={"width": 1280, "height": 640}, color_scheme="light")
    page.set_content(fleet_page(sample_fleet(hosts=30, resources=12)._replace(bad_reports=())))
    page.screenshot(path=Path(__file__).with_suffix(".png"))
