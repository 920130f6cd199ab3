quoin_sources(CORE
  # The compiled form
  builder.c qscene.c
  # Prefabs
  emitter.c links.c pattern.c prefab.c root.c save.c shared_font.c text_styles.c
  # Live nodes
  arrange.c caption.c describe.c easing.c edit.c look.c scene.c timeline.c traits.c tree.c
  # Drawing
  batcher.c draw.c paint.c)
