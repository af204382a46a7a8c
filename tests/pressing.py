"""Make a move at a browser's table as a player would, by presses alone."""

import json

import rules
from rules.study.bots import make_bot
from rules.table import Card

NOTE_ANIMATIONS = """() => {
    const animate = Element.prototype.animate;
    window.animated = [];
    Element.prototype.animate = function (...given) {
        const name = this.dataset.ends ?? `${this.className} ${this.alt ?? "counter"}`;
        animated.push(name.trim());
        return animate.apply(this, given);
    };
}"""


def settled(page):
    """Wait for the player's turn, an account or the end, and say which it is."""
    table = page.locator(".rb-table[aria-busy=false]:not([data-turn=bot])[data-turn]")
    return table.get_attribute("data-turn")


def kept_game(page, edition):
    kept = json.loads(page.evaluate("Object.values(localStorage)[0]"))
    return rules.loads(kept["game"], edition)


def press(page, move, touch=False):
    def hit(selector):
        target = page.locator(selector).first
        # A card may be overlapped from the right or from below, and so is pressed at its corner.
        corner = {"position": {"x": 6, "y": 8}} if "data-card" in selector else {}
        (target.tap if touch else target.click)(**corner)

    page.wait_for_timeout(520)  # or it might be taken for the second half of a double tap
    prompt = page.locator(".rb-prompt").element_handle()
    own_button = f'.rb-moves button[data-move="{move}"]:visible'
    is_pressed = page.locator(f'.rb-pressed > [data-move="{move}"]').count()
    cards = [move] if isinstance(move, Card) else move.cards
    if is_pressed or isinstance(move, Card) or page.locator(f"[data-chosen='{move.verb}']").count():
        for card in cards:
            hit(f'.rb-hand [data-card="{card}"]:not([aria-pressed=true])')
        for place in getattr(move, "places", ()):
            hit(f'button[data-place="{place}"]')
        if is_pressed and page.locator(f'.rb-pressed > [data-move="{move}"]:visible').count():
            if (
                prompt.evaluate("e => e.isConnected")
                and page.locator(".rb-pressed > button:visible").count() > 1
            ):
                hit(f'.rb-pressed > [data-move="{move}"]')
        elif page.locator(f"[data-chosen='{move.verb}']").count():
            hit(f"[data-chosen='{move.verb}']")
    elif page.locator(own_button).count():
        hit(own_button)
    else:
        form = page.locator(f'.rb-amount:has(option[value="{move}"])')
        form.locator("select").select_option(str(move))
        form.locator("button").click()
    page.wait_for_function("prompt => !prompt.isConnected", arg=prompt, timeout=20_000)


def play_to_the_end(page, edition, touch=False, each=lambda game: None):
    """Press what the sensible bot would play. Returns the game."""
    bot = make_bot("sensible", 1)
    while (turn := settled(page)) != "over":
        if turn == "account":
            page.locator("[data-do=go-on]").press("Enter")
            page.wait_for_timeout(50)
            continue
        each(game := kept_game(page, edition))
        press(page, bot.choose(game.view(0)), touch)
    return kept_game(page, edition)
