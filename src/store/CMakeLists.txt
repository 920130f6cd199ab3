quoin_sources(CORE name.c store.c)
