"""python -m benchmarks.page

How long the fleet's page takes to write, to open in Chromium and to filter. Each host has 100 resources, and one in
five also has an unmanaged skill of its own. A time in the browser ends when the next frame has been drawn.
"""

import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser

from reconciler.report.fleet_page import fleet_page
from tests.support.browser import chromium
from tests.support.sample_fleet import sample_fleet

QUERY = "gcloud staging 2.1"
DRAWN = "new Promise(done => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))"
KEYSTROKE = f"""async text => {{
  const [input, start] = [document.getElementById("filter"), performance.now()];
  input.value = text;
  input.dispatchEvent(new Event("input"));
  return await {DRAWN} - start;
}}"""


def measure(browser: Browser, hosts: int, file: Path) -> str:
    fleet = sample_fleet(hosts)
    start = time.perf_counter()
    file.write_text(fleet_page(fleet))
    written = time.perf_counter() - start
    with browser.new_page(viewport={"width": 1920, "height": 1080}) as page:
        page.goto(file.as_uri())
        opened = page.evaluate(f"() => {DRAWN}") / 1000
        keystrokes = [page.evaluate(KEYSTROKE, QUERY[: end + 1]) for end in range(len(QUERY))]
    sizes = f"{hosts:,} | {file.stat().st_size / 1e6:.1f} MB | {written:.1f} s | {opened:.1f} s"
    return f"| {sizes} | {statistics.median(keystrokes):.0f} ms, {max(keystrokes):.0f} ms |"


def main() -> None:
    print("| Hosts | File | Writing | Opening | A keystroke: median, slowest |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        for hosts in (1_000, 10_000):
            print(measure(browser, hosts, Path(folder, "fleet.html")))


if __name__ == "__main__":
    main()
