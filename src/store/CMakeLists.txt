quoin_sources(CORE
  live.c name.c store.c)
