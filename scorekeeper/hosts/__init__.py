"""The two places where the web app runs. Nothing else knows which. Private."""
