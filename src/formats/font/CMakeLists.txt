quoin_sources(
  CORE line_pattern.c read_binary.c
  SMALL bmfont.c code_page.c import.c pages.c read_text.c
  FULL import_full.c read_egret.c read_json.c read_msdf_atlas.c read_xml.c)
quoin_sources(FULL fit.c owned_pages.c save.c write_binary.c write_text.c)
