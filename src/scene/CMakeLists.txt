quoin_sources()
