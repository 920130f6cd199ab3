quoin_sources(
  FULL codecs.c compile_font.c compile_scene.c extract.c scene_fonts.c selection.c verify.c write.c
  PACKAGES libdeflate libsodium libxxhash)
