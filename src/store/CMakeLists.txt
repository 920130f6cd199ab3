quoin_sources(CORE cache.c name.c xxtea.c)
quoin_sources(SMALL
  companion.c
  folder.c
  listing.c
  live.c
  pack.c
  pack_builder.c
  pack_source.c
  read.c
  resolve.c
  share.c
  source.c
  spelling.c
  store.c
  walk.c)
