quoin_sources(CORE
  # The compiled form
  builder.c qscene.c
  # Prefabs
  emitter.c links.c pattern.c prefab.c root.c save.c shared_font.c text_styles.c
  # Live nodes
  arrange.c caption.c describe.c edit.c look.c scene.c traits.c tree.c
  # Time
  advance.c animation.c easing.c events.c particles.c timeline.c tracks.c
  # Input
  pick.c rows.c
  # Drawing
  batcher.c draw.c paint.c skeleton.c
  SMALL field.c pointer.c scroll.c scroll_bar.c
  FULL survey.c)
