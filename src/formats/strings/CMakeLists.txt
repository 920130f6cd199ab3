quoin_sources(
  FULL charset.c csv.c files.c javascript.c json.c lua.c po.c scene.c source.c walk.c workbook.c xml.c
  PACKAGES jansson)
