#include "outline/path_source.h"

#include "outline/rasterizer.h"

/* Stands between the font and the paths' own `user`. */
typedef struct path_font {
    qn_context *context;
    qn_path_source paths;
} path_font;

static const qn_glyph_source *base_of(void *user) {
    return &((path_font *)user)->paths.base;
}

static uint32_t find_glyph(void *user, uint32_t code) {
    return base_of(user)->glyph(base_of(user)->user, code);
}

static float find_advance(void *user, uint32_t glyph) {
    return base_of(user)->advance(base_of(user)->user, glyph);
}

static float find_kerning(void *user, uint32_t first, uint32_t second) {
    return base_of(user)->kerning(base_of(user)->user, first, second);
}

static bool list_pairs(void *user, const uint32_t *codes, size_t count, const qn_pair_sink *sink,
                       qn_error *error) {
    return base_of(user)->list_pairs(base_of(user)->user, codes, count, sink, error);
}

static bool find_variant(void *user, bool bold, bool italic, qn_font **font, qn_error *error) {
    return base_of(user)->variant(base_of(user)->user, bold, italic, font, error);
}

static bool measure(void *user, void *worker, const qn_glyph_request *request, qn_glyph_bounds *bounds,
                    qn_error *error) {
    const qn_path_source *paths = &((path_font *)user)->paths;
    qn_rasterizer *rasterizer = worker;
    qn_path_begin(&rasterizer->path, paths->even_odd);
    return paths->trace(paths->base.user, request->glyph, &rasterizer->path, error) &&
           qn_rasterizer_measure(rasterizer, request, paths->base.metrics.units_per_em, bounds, error);
}

static bool paint(void *user, void *worker, const qn_glyph_request *request, const qn_image *target,
                  qn_error *error) {
    (void)user;
    (void)request;
    qn_rasterizer *rasterizer = worker;
    return qn_rasterizer_paint(rasterizer, rasterizer->path.box, target->pixels, error);
}

static void *create_worker(void *user, qn_error *error) {
    qn_context *context = ((path_font *)user)->context;
    qn_rasterizer *rasterizer = qn_new(context, qn_rasterizer, error);
    if (rasterizer)
        qn_rasterizer_init(rasterizer, context);
    return rasterizer;
}

static void destroy_worker(void *user, void *worker) {
    qn_rasterizer_free(worker);
    qn_free(((path_font *)user)->context, worker);
}

static void release(void *user) {
    if (base_of(user)->release)
        base_of(user)->release(base_of(user)->user);
    qn_free(((path_font *)user)->context, user);
}

qn_font *qn_font_from_paths(qn_context *context, const qn_path_source *source, const char *name,
                            qn_error *error) {
    path_font *self = qn_new(context, path_font, error);
    if (!self)
        return NULL;
    *self = (path_font){context, *source};
    const qn_glyph_source *base = &source->base;
    qn_glyph_source whole = {
        .user = self,
        .metrics = base->metrics,
        .family = base->family,
        .bold = base->bold,
        .italic = base->italic,
        .glyph = find_glyph,
        .advance = find_advance,
        .measure = measure,
        .paint = paint,
        .kerning = base->kerning ? find_kerning : NULL,
        .list_pairs = base->list_pairs ? list_pairs : NULL,
        .variant = base->variant ? find_variant : NULL,
        .create_worker = create_worker,
        .destroy_worker = destroy_worker,
        .release = release,
    };
    qn_font *font = qn_font_from_source(context, &whole, name, error);
    if (!font)
        qn_free(context, self);
    return font;
}
