"""One of Incursion's two-player missions in the page."""


def test_the_germans_buy_a_force_post_pickets_bid_pick_entries_and_play_a_card(device, server):
    phone = device().open(server.game("exfiltration", side="germans", mode="screen"))

    def count_out(*items):
        phone.read_orders().press("Make my own choice")
        for item in items:
            phone.press(f"More: {item}")
        return phone.press(selector=".primary").read_all()

    assert "Hans the Hunter, Drohne 1, 3 Sturmzombies a turn" in count_out("Sturmzombie", "Hans the Hunter", "Drohne")
    assert phone.press("Post them").drag("picket-1", "N4").figure("picket-1")["at"] == "N4"
    phone.press("They are set up").read_orders().press("Bid 3")
    assert "The Germans bid 3 to" in phone.panel
    told = count_out("Hans the Hunter at entry 2", "Drohne 1 at entry 1")
    assert "Hans the Hunter at entry 2; Drohne 1 at entry 1" in told
    phone.press("Play V-Stimulator").press("for every Sturmzombie")
    assert "You play V-Stimulator" in phone.panel
    assert "Play V-Stimulator…" not in phone.panel
