/* Real interface strings: the translations that Debian's GTK and GLib packages ship. */
#ifndef QUOIN_BENCH_TRANSLATIONS_H
#define QUOIN_BENCH_TRANSLATIONS_H

#include "prose.h"

/* Distinct one-line strings in a seeded order. `locale` is a folder of /usr/share/locale, or NULL for the
 * English originals. */
prose bench_translations(const char *locale, size_t count);

#endif
