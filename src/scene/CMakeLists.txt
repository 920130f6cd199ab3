quoin_sources(CORE
  # Live nodes
  arrange.c caption.c edit.c look.c scene.c traits.c tree.c
  # Time
  advance.c animation.c easing.c events.c particles.c timeline.c tracks.c
  # Drawing
  batcher.c draw.c paint.c rows.c skeleton.c)
quoin_sources(SMALL
  # The compiled form
  builder.c qscene.c
  # Prefabs
  emitter.c links.c pattern.c prefab.c root.c save.c shared_font.c text_styles.c
  # Queries and input
  describe.c field.c pick.c pointer.c scroll.c scroll_bar.c)
quoin_sources(FULL survey.c)
