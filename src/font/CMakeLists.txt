quoin_sources(CORE
  packer.c)
