quoin_sources(CORE
  live.c name.c store.c)
quoin_sources(CORE companion.c name.c store.c)
