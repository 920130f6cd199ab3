/* Gathering the files under a folder of the operating system. */
#ifndef QN_STORE_WALK_H
#define QN_STORE_WALK_H

#include "store/source.h"

/* `path` lies in the folder `source`, and is used up. Names are gathered relative to the source. */
bool qn_walk(const qn_source *source, qn_name *path, qn_gathering *names, qn_error *error);

#endif
