from tests.toton import fresh, isolated, rulebook, toton  # noqa: F401
