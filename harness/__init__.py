"""What tests, benchmarks and scripts share: a server, a browser, a relay, and sample data."""
