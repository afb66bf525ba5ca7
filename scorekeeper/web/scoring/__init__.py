"""Scoring a table match: its ledger, its hands, and the forms that enter them."""
