quoin_sources(CORE context.c core_hooks.c FULL full_hooks.c)
