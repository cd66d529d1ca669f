"""The computer's part in matches: playing them, answering offers, hints, and the rule on when it helps."""
