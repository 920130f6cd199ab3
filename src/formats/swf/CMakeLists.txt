quoin_sources(
  FULL choice.c container.c describe.c font.c library.c shapes.c
  PACKAGES liblzma)
