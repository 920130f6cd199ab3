quoin_sources(
  FULL fit.c save.c write_binary.c write_text.c)
