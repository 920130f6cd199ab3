quoin_sources(CORE store.c)
