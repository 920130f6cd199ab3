quoin_sources(
  CORE bmfont.c line_pattern.c read_binary.c read_text.c
  SMALL code_page.c import.c pages.c
  FULL import_full.c read_egret.c read_json.c read_msdf_atlas.c read_xml.c)
quoin_sources(FULL fit.c save.c write_binary.c write_text.c)
