"""How a tab learns the token of a desk that was started again."""

import hmac
import os

import pytest
from flask import Flask

from rules.apparatus.corrections import cache_folder
from rules.desk.access import guard
from rules.desk.resumption import Resumption


def start(root):
    app, resumption = Flask(__name__), Resumption(root)
    guard(app, resumption.token)
    app.register_blueprint(resumption.routes())
    http = app.test_client()
    secret = http.get("/secret", headers={"X-Desk-Token": resumption.token}).json["secret"]
    return http, resumption.token, secret


def signed(secret, text):
    return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()


def test_only_the_secret_leads_to_the_new_token(root):
    _, old, secret = start(root)
    http, token, _ = start(root)
    assert http.get("/secret", headers={"X-Desk-Token": old}).status_code == 403

    def resume(key, host="localhost"):
        return http.post(f"/resume?nonce=n&proof={signed(key, f'tab {host} n')}")

    answer = resume(secret).json
    assert answer["proof"] == signed(secret, f"desk localhost n {answer['salt']}")
    assert token == signed(secret, f"token {answer['salt']}")
    assert token not in answer.values()
    another_editions = start(root.with_name("another"))[2]
    for refused in (resume(old), resume(another_editions), resume(secret, "localhost:81")):
        assert refused.status_code == 403


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_secret_that_others_could_read_is_replaced(root):
    secret = start(root)[2]
    (path,) = (x for x in cache_folder().with_name("desks").iterdir() if x.read_text() == secret)
    path.chmod(0o644)
    assert start(root)[2] == path.read_text() != secret
    assert path.stat().st_mode & 0o777 == 0o600
