quoin_sources(CORE
  clip.c
  draw_list.c
  expand.c
  flatten.c
  image.c
  mesh.c
  mirror.c
  paint.c
  render.c
  texture.c)
quoin_sources(SMALL qimage.c qsheet.c sheet.c)
