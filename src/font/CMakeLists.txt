quoin_sources(CORE
  bitmap.c
  builder.c
  font.c
  index.c
  open.c
  packer.c
  qfont_read.c)
