from axe_playwright_python.sync_playwright import Axe


def assert_fits_and_passes_axe(device):
    device.page.wait_for_selector(".odds:empty", state="detached")
    assert device.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    found = Axe().run(device.page)
    assert found.violations_count == 0, found.generate_report()
