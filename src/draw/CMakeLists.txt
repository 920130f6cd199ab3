quoin_sources(CORE
  clip.c
  draw_list.c
  expand.c
  flatten.c
  image.c
  mesh.c
  texture.c)
