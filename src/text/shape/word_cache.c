/* Shaped words, kept so that they are not shaped again. The lock is never held while a shaper runs. */
#include <string.h>

#include "base/bytes.h"
#include "base/hash.h"
#include "text/shape/shape.h"

enum {
    LONGEST_WORD = 64, /* bytes */
    BUCKETS = 4096,
    MOST_UNITS = (1 << 20) / sizeof(uint32_t), /* a full cache starts again from nothing */
};

/* In the cache its listed glyphs follow its cells, and its bytes follow those. */
typedef struct cached_word {
    uint32_t next; /* in its bucket, or 0 */
    uint32_t key;  /* its size, table, member and direction */
    uint16_t listed_count;
    uint16_t bytes_at;     /* from its own start */
    bool unsafe_to_concat; /* it is right only as a whole run */
    qn_cell cells[];
} cached_word;

typedef struct word_key {
    const uint8_t *bytes;
    uint32_t size, key, bucket;
} word_key;

QN_ALWAYS_INLINE word_key key_of(const qn_shape_job *job, const qn_cell *first, const qn_cell *end) {
    const uint8_t *bytes = (const uint8_t *)job->text + first->offset;
    uint32_t size = end->offset - first->offset;
    uint32_t key =
        QN_MIN(size, UINT8_MAX) | first->table << 8 | first->member << 16 | job->right_to_left << 24;
    uint64_t hash = size < 4 ? (uint32_t)(bytes[0] | bytes[size / 2] << 8 | bytes[size - 1] << 16)
                             : qn_read_u32(bytes + size - 4);
    for (uint32_t at = 0; at + 4 < size; at += 4)
        hash = hash * 0x9E3779B1U + qn_read_u32(bytes + at);
    return (word_key){bytes, size, key, (uint32_t)(qn_hash_mix(hash, key) >> 40) % BUCKETS};
}

QN_ALWAYS_INLINE const cached_word *find_word(const qn_word_cache *cache, word_key key) {
    for (uint32_t at = cache->units.count ? cache->units.items[key.bucket] : 0; at;) {
        const cached_word *word = (const cached_word *)(cache->units.items + at);
        if (word->key == key.key && memcmp((const char *)word + word->bytes_at, key.bytes, key.size) == 0)
            return word;
        at = word->next;
    }
    return NULL;
}

QN_ALWAYS_INLINE bool copy_word(const qn_shape_job *job, const cached_word *word, qn_cell *cells,
                                size_t count, qn_error *error) {
    qn_glyph_list *listed = job->listed;
    uint32_t first_listed = (uint32_t)listed->count;
    if (!qn_array_reserve(job->table->typeface->context, listed, listed->count + word->listed_count, error))
        return false;
    for (size_t i = 0; i < word->listed_count; i++)
        listed->items[listed->count++] = ((const qn_listed_glyph *)(word->cells + count))[i];
    float gap = cells->gap;
    for (size_t i = 0; i < count; i++) {
        const qn_cell *kept = &word->cells[i];
        cells[i].gap = kept->gap;
        cells[i].advance = kept->advance;
        cells[i].glyph = kept->glyph + (kept->flags & QN_CELL_LISTED ? first_listed : 0);
        cells[i].flags = (cells[i].flags & ~QN_SHAPING_FLAGS) | kept->flags;
    }
    cells->gap = gap;
    return true;
}

static size_t count_listed(const qn_shape_job *job, const qn_cell *cell) {
    size_t count = 0;
    for (bool more = cell->flags & QN_CELL_LISTED; more; count++)
        more = !job->listed->items[cell->glyph + count].last;
    return count;
}

static bool keep_word(const qn_shape_job *job, const qn_cell *first, const qn_cell *end,
                      bool unsafe_to_concat, qn_error *error) {
    qn_word_cache *cache = &job->table->typeface->words;
    word_key key = key_of(job, first, end);
    size_t listed_count = 0;
    for (const qn_cell *cell = first; cell < end; cell++)
        listed_count += count_listed(job, cell);
    if (key.size > LONGEST_WORD || listed_count > LONGEST_WORD || find_word(cache, key))
        return true;
    size_t bytes_at =
        sizeof(cached_word) + (size_t)(end - first) * sizeof *first + listed_count * sizeof(qn_listed_glyph);
    size_t units = (bytes_at + key.size + 3) / sizeof(uint32_t);
    size_t at = cache->units.count && cache->units.count + units <= MOST_UNITS ? cache->units.count : BUCKETS;
    if (!qn_array_reserve(job->table->typeface->context, &cache->units, at + units, error))
        return false;
    if (at == BUCKETS)
        memset(cache->units.items, 0, BUCKETS * sizeof(uint32_t));
    cached_word *word = (cached_word *)(cache->units.items + at);
    *word = (cached_word){cache->units.items[key.bucket], key.key, 0, (uint16_t)bytes_at, unsafe_to_concat};
    qn_listed_glyph *listed = (qn_listed_glyph *)(word->cells + (end - first));
    for (qn_cell *kept = word->cells; first < end; first++, kept++) {
        *kept = *first;
        kept->flags &= QN_SHAPING_FLAGS;
        kept->glyph = first->flags & QN_CELL_LISTED ? word->listed_count : first->glyph;
        for (size_t i = 0, count = count_listed(job, first); i < count; i++)
            listed[word->listed_count++] = job->listed->items[first->glyph + i];
    }
    memcpy((char *)word + bytes_at, key.bytes, key.size);
    cache->units.items[key.bucket] = (uint32_t)at;
    cache->units.count = at + units;
    return true;
}

/* A word ends after a cluster whose characters all end words, and before a character that stands alone. */
QN_ALWAYS_INLINE qn_cell *word_end(const qn_shape_job *job, qn_cell *cell) {
    const uint32_t clings = QN_CELL_CONTINUES | QN_CELL_CLUSTERS | QN_CELL_INVISIBLE;
    qn_cell *end = job->cells + job->count;
    for (uint32_t cluster = cell->flags; ++cell < end;) {
        if (cell->flags & clings) {
            cluster &= cell->flags;
            continue;
        }
        uint8_t byte = (uint8_t)job->text[cell->offset];
        if (cluster & QN_CELL_ENDS_WORD || (cell->flags & QN_CELL_ENDS_WORD && byte < QN_ASCII_CODES &&
                                            job->table->stands_alone[byte] && !(cell[1].flags & clings)))
            break;
        cluster = cell->flags;
    }
    return cell;
}

/* Letters join across the edge of a run, as where bold starts inside a word. ASCII joins with nothing. */
static bool may_join(const qn_shape_job *job, const qn_cell *edge) {
    const uint8_t *at = (const uint8_t *)job->text + edge->offset;
    return (edge == job->cells || edge == job->cells + job->count) && !job->tied && edge->offset > 0 &&
           edge->offset < job->length && at[-1] & at[0] & 0x80;
}

/* Shapes neighbouring words in one call, which costs less than one for each, and keeps them. The caller has
 * the lock. Sets `*whole` if it had to shape the whole run instead. */
static bool learn_words(const qn_shape_job *job, qn_cell *first, qn_cell *end, bool *whole, qn_error *error) {
    qn_shape_job part = *job;
    part.cells = first;
    part.count = (size_t)(end - first);
    qn_mutex_unlock(&job->table->typeface->words.lock);
    bool shaped = qn_shape_run(&part, job->tied ? NULL : whole, error) &&
                  (!*whole || part.count == job->count || qn_shape_run(job, NULL, error));
    qn_mutex_lock(&job->table->typeface->words.lock);
    for (qn_cell *next; shaped && first < end; first = next) {
        next = word_end(job, first);
        bool one_word = (size_t)(next - first) == job->count;
        /* Words that the font ties across spaces would fill the cache with phrases that seldom recur. */
        bool phrase = !job->tied && memchr(job->text + first->offset, ' ', next[-1].offset - first->offset);
        if ((one_word || !*whole) && !phrase && !may_join(job, first) && !may_join(job, next))
            shaped = keep_word(job, first, next, *whole, error);
    }
    return shaped;
}

bool qn_shape_words(const qn_shape_job *job, qn_error *error) {
    qn_word_cache *cache = &job->table->typeface->words;
    qn_cell *last = job->cells + job->count;
    qn_cell *unknown = job->cells; /* from here to `first`, words wait to be shaped */
    bool fine = true;
    bool whole = false;
    qn_mutex_lock(&cache->lock);
    for (qn_cell *first = job->cells, *end; fine && !whole && first < last; first = end) {
        end = word_end(job, first);
        size_t count = (size_t)(end - first);
        /* The scan has already given such a space its glyph. */
        bool plain = count == 1 && first->flags & QN_CELL_ENDS_WORD && job->text[first->offset] == ' ' &&
                     job->table->stands_alone[' '];
        const cached_word *word = plain ? NULL : find_word(cache, key_of(job, first, end));
        if (!plain && (!word || may_join(job, first) || may_join(job, end) ||
                       (word->unsafe_to_concat && count < job->count)))
            continue;
        fine = (plain || copy_word(job, word, first, count, error)) &&
               (unknown == first || learn_words(job, unknown, first, &whole, error));
        unknown = end;
    }
    fine = fine && (whole || unknown == last || learn_words(job, unknown, last, &whole, error));
    qn_mutex_unlock(&cache->lock);
    return fine;
}
