"""Finding things: search, filters, tables and the way from page to page."""

from playwright.sync_api import expect

HOSTILE = "</script><img src=x onerror=alert(1)> 'a' \"b\" & {{ 7*7 }}"


def cards(page):
    return page.locator("[data-facets]:visible > a")


def test_the_gallery_searches_write_ups_and_lessons(visit, home):
    page = visit(home + "index.html")
    assert page.evaluate("window.mazesiteSearch") is None
    page.get_by_role("searchbox").fill("CAFE branch")
    expect(cards(page)).to_have_text(["The fork"])
    page.get_by_role("searchbox").fill("ariadne")
    expect(page.get_by_role("status")).to_have_text("0 of 5 mazes")
    page.locator(".hits a").click()
    expect(page.locator("h1")).to_have_text("The first lesson")


def test_any_page_can_be_searched_by_keyboard(visit, home):
    page = visit(home + "mazes/lab/pond/bfs.html")
    page.keyboard.press("/")
    page.keyboard.type("second")
    expect(page.locator(".hits strong").first).to_have_text("The second lesson")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(home + "second.html")


def test_filters_combine_and_are_kept_in_the_address(visit, on_disk):
    page = visit(on_disk + "index.html")
    page.get_by_label("Loops").select_option("yes")
    expect(cards(page)).to_have_text(["Pond", "Sealed"])
    page.get_by_label("Route").select_option("no")
    expect(cards(visit(page.url))).to_have_text(["Sealed"])
    page.get_by_role("button", name="Clear").click()
    expect(cards(page)).to_have_count(5)
    page.get_by_label("Size").select_option("medium")
    expect(cards(page)).to_have_text(["Homework"])


def test_a_thumbnail_loads_its_animation_only_on_hover_or_focus(visit, served):
    page = visit(served + "index.html")
    assert not page.evaluate("performance.getEntries().some((e) => /pond.*gif/.test(e.name))")
    with page.expect_request("**/pond/thumb.gif"):
        page.get_by_role("link", name="Pond").focus()
    calm = visit(served + "index.html", reduced_motion="reduce")
    calm.get_by_role("link", name="Pond").hover()
    expect(calm.locator(".cover span:visible")).to_have_count(0)


def test_tables_sort_by_number_with_blanks_last(visit, on_disk):
    page = visit(on_disk + "mazes/fork/index.html")
    for order in ("ascending", "descending"):
        page.get_by_role("button", name="Moves", exact=True).click()
        expect(page.locator("th[aria-sort]")).to_have_attribute("aria-sort", order)
        *moves, blank = page.locator("tbody td:nth-of-type(2)").all_inner_texts()
        assert blank == "–"
        assert moves == sorted(moves, key=int, reverse=order == "descending")
        assert len({len(number) for number in moves}) == 2


def test_lessons_lead_to_each_other(visit, on_disk):
    page = visit(on_disk + "first.html")
    page.get_by_role("link", name="Next lesson").click()
    expect(page.locator(".contents [aria-current]")).to_have_text("The second lesson")
    page.get_by_role("link", name="Previous lesson").click()
    page.locator(".contents").get_by_role("link", name="Figures").click()
    expect(page.get_by_role("heading", name="Figures")).to_be_in_viewport()


def test_the_theme_switch_repaints_the_player_and_is_remembered(visit, served):
    page = visit(served + "mazes/fork/bfs.html", color_scheme="light")
    page.wait_for_selector(".legend li")
    canvas = page.locator(".stage canvas")
    light = canvas.evaluate("(canvas) => canvas.toDataURL()")
    page.get_by_role("button", name="Switch between light and dark").click()
    assert canvas.evaluate("(canvas) => canvas.toDataURL()") != light
    page.get_by_role("link", name="Solvers").click()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_hostile_text_stays_text(visit, on_disk):
    page = visit(on_disk + "mazes/rooms/index.html")
    expect(page.locator("h1")).to_have_text(HOSTILE)
    expect(page.locator("figure .board-head strong")).to_have_text(HOSTILE)
    expect(page.locator("figcaption")).to_have_text("</figcaption><script>alert(2)</script>")
    page.get_by_role("searchbox").fill("onerror")
    expect(page.locator(".hits strong")).to_have_text([HOSTILE])
    page.locator(".tags a").last.click()
    expect(cards(page)).to_have_text([HOSTILE])
    page.goto(on_disk + "mazes/rooms/bfs.html")
    expect(page).to_have_title(f"{HOSTILE} on {HOSTILE} · Test mazes")
    expect(page.locator("img[src=x]")).to_have_count(0)


def test_the_404_page_finds_its_way_home_from_any_depth(visit, served):
    page = visit(served + "mazes/no/such/page.html", tolerating="404")
    link = page.get_by_role("link", name="Back to the gallery")
    expect(link).to_have_css("border-radius", "8px")
    expect(link).to_have_attribute("href", served + "index.html")
