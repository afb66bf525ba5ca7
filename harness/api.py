"""The JSON API in the words of the tests, over any way of sending a request."""

PLAYERS = ["Kari", "Ola", "Åse"]


class Api:
    def ask(self, method, path, body=None, headers=None):
        """The status and the JSON body."""
        raise NotImplementedError

    def api(self, method, path, body=None, headers=None):
        return self.ask(method, f"/api/matches{path}", body, headers)

    def set_stake(self, date, amount, unit="kr"):
        status, answer = self.ask("PUT", f"/api/stakes/{date}", {"amount": amount, "unit": unit})
        assert status == 200, answer

    def pay(self, payer, receiver, amount, unit="kr", headers=None):
        payment = {"from": payer, "to": receiver, "amount": amount, "unit": unit}
        status, answer = self.ask("POST", "/api/payments", payment, headers)
        assert status == 201, answer

    def balances(self):
        found = self.ask("GET", "/api/accounts")[1]["balances"]
        return {each["name"]: f"{each['amount']} {each['unit']}" for each in found}

    def to_pay(self):
        found = self.ask("GET", "/api/accounts")[1]["payments"]
        return [f"{each['from']} {each['to']} {each['amount']}" for each in found]

    def new_match(self, *entries, players=PLAYERS, **more):
        status, match = self.api(
            "POST", "", {"players": players, "first_dealer": players[0], **more}
        )
        assert status == 201, match
        for number, entry in enumerate(entries, start=1):
            status, answer = self.put(match["id"], number, entry)
            assert status == 200, answer
        return match["id"]

    def put(self, match_id, number, entry, headers=None):
        return self.api("PUT", f"/{match_id}/hands/{number}", entry, headers)

    def correct(self, match_id, number, entry):
        revision = self.hands(match_id)[number - 1]["revision"]
        return self.put(match_id, number, entry | {"replaces": revision})

    def set_playing(self, match_id, names, headers=None):
        return self.api("PUT", f"/{match_id}/playing", {"names": names}, headers)

    def take_back(self, match_id):
        last = self.hands(match_id)[-1]
        return self.api("DELETE", f"/{match_id}/hands/{last['number']}?revision={last['revision']}")

    def match(self, match_id):
        return self.api("GET", f"/{match_id}")[1]

    def hands(self, match_id):
        return self.match(match_id)["hands"]

    def points(self, match_id):
        return [hand["points"] for hand in self.hands(match_id)]
