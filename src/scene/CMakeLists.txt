# What each node that is copied, moves or shows goes through.
quoin_sources(CORE advance.c batcher.c draw.c paint.c paint_particles.c particles.c timeline.c tree.c)
quoin_sources(SMALL
  # The compiled form
  builder.c qscene.c
  # Prefabs
  emitter.c links.c pattern.c prefab.c root.c save.c shared_font.c text_styles.c
  # Live nodes
  caption.c caption_quads.c edit.c look.c rows.c rules.c scene.c traits.c
  # Time
  animation.c easing.c events.c tracks.c turn.c
  # What to draw, and in which order
  chart.c skeleton.c
  # Queries and input
  describe.c field.c pick.c pointer.c scroll.c scroll_bar.c)
quoin_sources(FULL survey.c)
