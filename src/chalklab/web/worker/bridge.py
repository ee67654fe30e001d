"""The worker's one way in. Messages and answers are bytes, as `presenter.wire` writes them."""
