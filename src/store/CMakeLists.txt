quoin_sources(CORE
  companion.c
  live.c
  name.c
  store.c)
