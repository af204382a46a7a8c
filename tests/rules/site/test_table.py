"""The Python behind the browser's table, without the browser."""

import base64
import re
import sys
import zlib
from itertools import cycle
from pathlib import Path
from random import Random

import pytest
from lxml import html

import rules
from rules.edition import load_edition
from rules.site.browser.card_drawings import pictures
from rules.site.content.site_data import SiteData
from rules.site.live import share_link, table
from rules.site.live.citations import signed
from tests.odd_game import FAULT, MARKUP, create_odd_edition
from tests.playing import played_out

WORDED = ["scene", "prompt", "account", "events", "primer"]
ADDRESSES = {"pictures": "", "grounds": {}}
EDITIONS = Path(__file__).parents[3] / "docs" / "examples"
OTHERS = ["put", "triomphe", "cups", "sample", "odd"]
BONES = {"hands": ["6-2 6-4 1-0", "4-2 3-3"]}
CRIBBAGE = {"hands": ["KS QS JS 10S 2S AS", "KH QH JH 10H 9H 8H"]}
NO_MISTAKE = "There is no such mistake to call now."
EITHER_END = "You may say play left 6-4 or play right 6-4."
PAST_31 = "discard 10S 2S,discard 9H 8H,KS,KH,QS,JS"


@pytest.fixture
def kind_of(monkeypatch, tmp_path):
    """Seat a game, of whatever edition, as the browser would."""
    monkeypatch.setattr(sys, "path", list(sys.path))

    def seat(name):
        root = None
        if name not in rules.game_names():
            root = (
                EDITIONS / name
                if (EDITIONS / name).is_dir()
                else create_odd_edition(tmp_path / "odd")
            )
        kind = rules.game_class(name, root)
        monkeypatch.setattr(table, "_kind", lambda name: kind)
        return kind

    return seat


def resumed(game, **more):
    return table.resume(game.name, ADDRESSES, rules.dumps(game), **more)


def text(markup):
    return " ".join(html.fromstring(f"<div>{markup}</div>").text_content().split())


def offered(answer):
    """Every move that the page's controls can spell with one card or none."""
    page = html.fromstring(f"<div>{answer['scene']}{answer['prompt']}</div>")
    hand = page.xpath("//*[contains(@class, 'rb-hand')]/button[@class='rb-card']/@data-card")
    verbs = page.xpath("//*[not(@data-takes)]/@data-chosen")
    if not page.xpath("//@aria-pressed"):
        verbs.append("")
    picked = {f"{verb} {card}".strip() for verb in verbs for card in hand}
    return set(page.xpath("//@data-move | //option/@value")), picked


@pytest.mark.parametrize("name", [*rules.game_names(), *OTHERS])
def test_whole_games_offer_the_legal_moves_and_show_no_hidden_card(name, kind_of):
    kind, random = kind_of(name), Random(0)
    others = {reading.name: reading.options[-1].name for reading in kind.offered_readings()}
    for seed, players in enumerate(kind.table_sizes()):
        settings = {"players": players, "seed": seed, "deals": 2}
        answer = table.start(name, ADDRESSES, settings | {"readings": others if seed else {}})
        assert "<details>" in answer["primer"]
        accounts = []
        while answer["turn"] != "over":
            assert "refusal" not in answer and MARKUP not in str(answer | {"keep": None})
            shown = text(" ".join(answer.get(part, "") for part in WORDED))
            assert not any(f"{reading}=" in shown for reading in others)
            sitting = table._sittings[name]
            on_show = sitting.game.with_deals(sitting.unread.number) if sitting.unread else None
            view = (on_show or sitting.game).view(0)
            drawn = set(re.findall(r'src="(\w+)\.svg"', answer["scene"]))
            assert drawn <= set(pictures())
            assert drawn.isdisjoint(set(map(str, view.unseen)) - set(view.pools))
            if answer["turn"] == "bot":
                answer = table.let_bots_play(name, at_once=True)
            elif answer["turn"] == "account":
                accounts.append(answer["account"])
                answer = table.go_on(name)
            else:
                legal = {str(move) for move in view.legal_moves}
                single = {str(m) for m in view.legal_moves if len(getattr(m, "cards", "")) < 2}
                named, picked = offered(answer)
                assert named <= legal and single <= named | picked
                answer = table.play(name, random.choice(sorted(legal)))
        game = rules.loads(answer["keep"]["game"], kind.root)
        for account, sheet in zip(game.accounts, [*accounts, answer["account"]], strict=True):
            statements = html.fromstring(sheet).find_class("rb-statement")
            for gain, statement in zip(account.gains, statements, strict=True):
                total, *lines = [sum_.text for sum_ in statement.find_class("rb-sum")]
                assert total == signed(gain)
                assert sum(int(line.replace("−", "-")) for line in lines) == gain


@pytest.mark.parametrize(
    ("name", "hands", "stock", "moves", "said"),
    [
        ("poque", ["7S 7H 9D", "8S 8H 9C", "KS"], "AC", "poque 1,raise 3", "two sevens, a poque"),
        ("poque", ["7S 7H 9D", "8S 8H 9C", "KS"], "AC", "poque 1,raise 3", "Holding costs 3"),
        ("papillon", ["2S 9H", "KC", "2D"], "8H 8D", "", "must spread"),
        ("papillon", ["2S 9H", "KC", "2D"], "8H 8D", "", "costs 2 counters"),
        ("nain-jaune", ["6S 7D 2C", "KC", "2D"], None, "6S", "calls for a seven"),
        ("mouche", ["8S", "9S", "10H"], "JC 8D", "", "you pay 15"),
        ("imperiale", ["KS 7H", "8S 9H"], "7D", "", "Lead any card"),
        ("imperiale", ["KS 7H", "8S 9H"], "7D", "", "more than your opponent’s scores 4"),
        ("papillon", ["8S", "KC", "2D"], "8H 8D", "", "The winner takes 60 counters"),
        ("nain-jaune", ["6S KD", "KC", "2D"], None, "", "costs you 16 counters"),
    ],
)
def test_the_prompt_is_one_bare_sentence_and_why_says_what_it_costs(
    name, hands, stock, moves, said
):
    game = rules.new_game(name, hands=hands, stock=stock)
    for move in filter(None, moves.split(",")):
        game.play(move)
    (prompt,) = html.fromstring(resumed(game)["prompt"]).find_class("rb-prompt")
    assert prompt.text_content().count(".") == 1 and not prompt.find_class("rb-mark")
    assert said in prompt.text_content() + text(table.why(name)["notice"])


def test_a_dealer_who_turns_pamphile_is_offered_the_suits():
    game = rules.new_game("pamphile", hands=["8S", "9S", "10H"], stock="JC 8D", dealer=0)
    answer = resumed(game)
    assert offered(answer)[0] == {"trumps clubs", "trumps spades"}
    assert "you name trumps" in text(answer["prompt"])


def test_a_deal_with_no_turn_says_why_and_what_stays():
    game = rules.new_game("poque", hands=["7S 8H", "9S", "10H"], stock="7C", dealer=0, deals=1)
    answer = resumed(played_out(game))
    assert 'alt="seven of spades"' in answer["scene"] and 'alt="eight of hearts"' in answer["scene"]
    said = text(answer["account"])
    assert "East won deal 1." in said and "before you had a move" in said
    assert "You hold no poque" in said and "by our reading" in said and "=" not in said
    assert "poque: 3 counters" in said


def test_a_reading_that_is_not_the_adopted_one_is_named_as_such():
    game = rules.new_game(
        "papillon", hands=["8S", "KC", "2D"], stock="8H", readings={"taking": "optional"}
    )
    resumed(game)
    answer = table.play("papillon", "spread")
    (_, optional), *_ = (r.options for r in game.offered_readings() if r.name == "taking")
    for part in answer["events"], answer["scene"]:
        assert f"by another reading, “{optional.meaning[:-1]}”" in text(part)


def test_a_refusal_and_a_button_do_not_call_one_move_by_two_names():
    game = rules.new_game("poque", hands=["7S 7H", "8S 8H", "KS"], stock="AC", dealer=0)
    game.play("poque 1")
    assert "Drop out" in resumed(game)["prompt"]
    refusal = text(table.play("poque", "7S")["refusal"])
    assert "The betting comes first." in refusal and "fold" not in refusal
    assert rules.loads(table.play("poque", "Drop out")["keep"]["game"]).moves[-1].verb == "fold"


@pytest.mark.parametrize(
    ("name", "given", "moves", "said"),
    [
        ("patience", {}, "move waste to c1", "Nothing can be moved from waste now."),
        ("patience", {}, "move c6 to waste", "What is on c6 cannot go to waste."),
        ("patience", {}, "turn c1", "You may say “turn” now, but not with c1."),
        ("draughts", {"agreements": {"mistakes": "punished"}}, "huff", NO_MISTAKE),
        ("dominoes", BONES, "6-2,play right 4-2,1-0", "1-0 matches neither end of the line."),
        ("dominoes", BONES, "6-2,play right 4-2,6-4", f"That leaves something out. {EITHER_END}"),
        ("cribbage", CRIBBAGE, "discard AS", "You may say “discard” now, but not with A♠."),
        ("cribbage", CRIBBAGE, "discard AS AS", "You hold A♠ only once."),
        ("cribbage", CRIBBAGE, "discard AS AH", "You do not hold A♥."),
        ("cribbage", CRIBBAGE, PAST_31, "J♠ is not among the cards that may be played now."),
    ],
)
def test_a_refusal_gives_its_reason(kind_of, name, given, moves, said):
    game, (*before, last) = kind_of(name)(seed=1, **given), moves.split(",")
    for move in before:
        game.play(move)
    resumed(game)
    assert html.fromstring(table.play(name, last)["refusal"]).xpath("normalize-space(//p)") == said


def test_an_account_gives_a_repeated_payment_once(kind_of):
    game = kind_of("patience")(places={"c1": "3S 2S AS"}, stock="")
    (statement,) = html.fromstring(resumed(played_out(game))["account"]).find_class("rb-statement")
    (line,) = statement.find_class("rb-sentence")
    assert "South scores 1 point, 3 times." in line.text_content()
    assert line.find_class("rb-sum")[0].text == "+3"


def test_a_drawn_game_leaves_its_board_in_view_and_lists_no_payments(kind_of):
    game = kind_of("draughts")(places={"1": "black-king", "32": "white-king"})
    for move in cycle(["1 to 5", "32 to 28", "5 to 1", "28 to 32"]):
        if game.is_over:
            break
        game.play(f"move {move}")
    answer = resumed(game)
    assert len(html.fromstring(answer["scene"]).find_class("rb-man")) == 2
    assert "The game is drawn." in answer["account"] and "paid" not in answer["account"]


def test_with_no_look_the_rules_in_force_are_taught(kind_of):
    sample = kind_of("sample")
    usual = text(resumed(sample(seed=1))["primer"])
    adopted = sample.offered_readings()[0].default.meaning
    assert "wins all the counters" in usual and f"Our reading: {adopted}" in usual
    other = text(resumed(sample(seed=1, readings={"wrong-guess": "nothing"}))["primer"])
    assert "hide one to six" in other and adopted not in other


def test_a_hint_gives_the_books_advice():
    resumed(rules.new_game("nain-jaune", hands=["2C 7S 7D", "KS", "KC"]))
    answer = table.hint("nain-jaune")
    assert answer["cards"] == ["7D"]
    assert rules.cite("nain-jaune.shed-board-cards").translation in text(answer["notice"])


def test_undo_goes_back_across_the_end_of_a_deal():
    before = resumed(rules.new_game("nain-jaune", hands=["KS", "2H", "3H"], seed=1))
    assert not before["canUndo"] and table.play("nain-jaune", "KS")["turn"] == "account"
    after = table.undo("nain-jaune")
    assert rules.loads(after.pop("keep")["game"]).moves == ()
    assert after == {part: before[part] for part in after}


def test_a_fault_in_an_authors_code_is_placed_and_loses_no_move(kind_of):
    game = kind_of("faulty")(seed=1, dealer=0)
    game.play("name hearts")
    kept = resumed(game)["keep"]
    answer = table.play("faulty", "look")
    assert FAULT in text(answer["refusal"]) and answer["keep"] == kept
    assert table.play("faulty", "name spades")["turn"] == "account"


def test_what_a_player_types_stays_text():
    resumed(rules.new_game("nain-jaune", seed=1, dealer=2))
    assert "&lt;b&gt;" in table.play("nain-jaune", "<b>")["refusal"]


def test_settings_that_the_book_forbids_are_refused_with_their_ground():
    answer = table.start("imperiale", ADDRESSES, {"players": 3, "agreements": {"pack": 32}})
    assert "imperiale.players" in answer["refusal"]


def packed(data):
    return base64.urlsafe_b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("", "cut short"),
        ("é!", "damaged"),
        (share_link.to_link(rules.new_game("poque", seed=1))[:100], "cut short"),
        (share_link.to_link(rules.new_game("mouche", seed=1)), "a game of Mouche"),
        (packed(b"[]"), "not a saved game"),
        (packed(b" " * 2**21), "too long"),
    ],
    ids=range(6),
)
def test_a_bad_link_is_refused_with_its_cause(link, cause):
    assert cause in table.examine("poque", link)["refusal"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_opens_however_it_was_saved(encoding):
    saved = rules.dumps(rules.new_game("poque", seed=1))
    file = base64.b64encode(saved.replace("\n", "\r\n").encode(encoding)).decode()
    assert rules.loads(table.examine("poque", file=file)["game"]).seed == 1


def test_a_looks_style_sheet_reaches_only_its_own_game(kind_of):
    sheets = SiteData(load_edition(kind_of("odd").root)).style_sheets
    assert sheets == {"faulty": ".rb-felt.rb-game-faulty {\n.rb-tile { color: teal; }\n\n}\n"}


def test_an_account_says_why_the_winner_of_a_deal_has_not_gained_most():
    game = rules.new_game("mouche", hands=["8S", "9S", "KH"], stock="8H", deals=1)
    for move in ["keep", "fold", "keep", "8S", "KH"]:
        game.play(move)
    # The dealer staked 15, and has one trick, worth 3.
    said = text(resumed(game)["account"])
    assert "But East gained most" in said and "Against the win: West puts 15 counters" in said


def test_what_concerns_the_player_stays_on_the_table_when_much_has_happened_since():
    hands = ["8C KD", "7S 7H 8S 9S 10S", "JS JH"]
    game = rules.new_game("poque", hands=hands, stock="9D", dealer=2)
    for move in ["poque 1", "hold"]:
        game.play(move)
    answer = resumed(game)
    assert len(game.events) > 12 and "West takes" in text(answer["events"])
    assert "South takes 3 counters from the king box" in text(answer["scene"])


def test_the_last_trick_stays_on_the_table_though_the_next_deal_has_been_dealt():
    game = rules.new_game("mouche", hands=["KH", "9S", "8S"], stock="8H", seed=1)
    for move in ["keep", "keep", "keep", "KH", "9S", "8S"]:
        game.play(move)
    answer = resumed(game, read=0)
    (trick,) = html.fromstring(answer["scene"]).xpath("//*[@data-pile='last trick']")
    assert trick.xpath(".//@src") == ["KH.svg", "9S.svg", "8S.svg"]
    assert (game.deal, answer["turn"]) == (2, "account") and "deal 1" in text(answer["scene"])
    assert text(answer["prompt"]).startswith("You took most from the pot in deal 1.")


def test_a_whole_game_ends_under_its_own_winner():
    later = [(["2S 5S", "KH", "3H"], None)]
    game = rules.new_game("nain-jaune", hands=["KS", "KD QD", "KC QC"], later_deals=later, deals=2)
    game.play("KS")
    game.play("KH")
    answer = resumed(game)
    sheet = html.fromstring(answer["account"])
    assert text(answer["prompt"]).startswith("You won the game.")
    assert sheet.xpath("h2/text() | h3/text()")[:2] == ["You won the game.", "East won deal 2."]


def test_one_deal_leads_on_to_the_rest_of_the_game_and_no_further():
    game = played_out(rules.new_game("nain-jaune", seed=1, deals=1))
    assert "Next deal" in resumed(game)["prompt"]
    answer = table.go_on("nain-jaune")
    whole = rules.loads(answer["keep"]["game"])
    assert (whole.deal, whole.deals, whole.moves) == (2, None, game.moves)
    assert whole.accounts[0].gains == game.accounts[0].gains and not answer["account"]
    assert "Next deal" not in resumed(played_out(whole))["prompt"]
    assert table.go_on("nain-jaune")["turn"] == "over"


def test_an_answer_says_once_who_moved_and_what_was_paid():
    resumed(rules.new_game("nain-jaune", hands=["7D 8S 2S", "KH", "KC"]))
    motion = table.play("nain-jaune", "7D")["motion"]
    assert (motion["by"], motion["paid"]) == ("South", [["7D", "South", 15]])
    assert table.play("nain-jaune", "8S")["motion"]["paid"] == []
