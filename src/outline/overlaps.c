/* A line sweeps down the polygon, and stops wherever an edge starts, ends or crosses another. In the band
 * between two stops the edges keep their order, so counting windings from the left finds the boundary. */
#include "outline/overlaps.h"

#include <math.h>
#include <string.h>

/* Crossings that are closer than this share a stop. */
#define THINNEST_BAND (QN_SUBPIXELS / 256.0F)

typedef struct qn_active_edge {
    float x; /* near the top of the band */
    float top_x, top, bottom, slope;
    float since;     /* the y from which it has had this side */
    int16_t winding; /* 1 if it runs downward, or -1 */
    int16_t side;    /* 1 if ink starts at it, -1 if ink ends, or 0 */
} active_edge;

void qn_sweep_free(qn_context *context, qn_sweep *sweep) {
    qn_array_free(context, &sweep->order);
    qn_array_free(context, &sweep->bucket_ends);
    qn_array_free(context, &sweep->active);
}

static float top_of(const qn_polygon_edge *edge) {
    return QN_MIN(edge->y0, edge->y1);
}

static float x_at(const active_edge *edge, float y) {
    return edge->top_x + (y - edge->top) * edge->slope;
}

static active_edge activate(const qn_polygon_edge *edge) {
    bool down = edge->y0 < edge->y1;
    return (active_edge){
        .top_x = down ? edge->x0 : edge->x1,
        .top = top_of(edge),
        .bottom = QN_MAX(edge->y0, edge->y1),
        .slope = (edge->x1 - edge->x0) / (edge->y1 - edge->y0),
        .winding = down ? 1 : -1,
    };
}

/* Adds the part of the edge that has had its present side to the boundary, which has room. */
static inline void change_side(qn_polygon_edges *boundary, active_edge *edge, int side, float y) {
    float from = edge->side > 0 ? edge->since : y, to = edge->side > 0 ? y : edge->since;
    boundary->items[boundary->count] = (qn_polygon_edge){x_at(edge, from), from, x_at(edge, to), to};
    boundary->count += edge->side != 0;
    edge->side = (int16_t)side;
    edge->since = y;
}

/* By insertion, as few edges move between bands. Returns the moves, and gives up once they are more than a
 * glyph may take: edges that all start on one line could need thousands of millions. */
static uint64_t sort_at(active_edge *edges, size_t count, float y) {
    uint64_t moves = 0;
    for (size_t i = 0; i < count; i++) {
        float x = edges[i].x = x_at(&edges[i], y);
        if (!i || edges[i - 1].x < x)
            continue;
        active_edge edge = edges[i];
        size_t at = i;
        for (; at && (edges[at - 1].x > x || (edges[at - 1].x == x && edges[at - 1].slope > edge.slope));
             at--)
            edges[at] = edges[at - 1];
        edges[at] = edge;
        moves += i - at;
        if (QN_UNLIKELY(moves > QN_MAX_GLYPH_STEPS))
            break;
    }
    return moves;
}

/* Where neighbours that were sorted at `y` first cross, if that is above `limit`. */
static float first_crossing(const active_edge *edges, size_t count, float y, float limit) {
    for (size_t i = 1; i < count; i++) {
        float gap = edges[i].x - edges[i - 1].x, closing = edges[i - 1].slope - edges[i].slope;
        if (QN_UNLIKELY(gap < closing * (limit - y)))
            limit = QN_MIN(limit, y + QN_MAX(gap / closing, THINNEST_BAND));
    }
    return limit;
}

/* Deals the edges by their tops into as many buckets as there are edges, and then sorts each bucket. */
static bool order_edges(const qn_polygon *polygon, qn_sweep *sweep, qn_error *error) {
    const qn_polygon_edge *edges = polygon->edges.items;
    uint32_t count = (uint32_t)polygon->edges.count;
    if (!qn_array_reserve(polygon->context, &sweep->order, count + 1, error) ||
        !qn_array_reserve(polygon->context, &sweep->bucket_ends, count + 2, error))
        return false;
    uint32_t *ends = memset(sweep->bucket_ends.items, 0, (count + 2) * sizeof *ends);
    float to_bucket = (float)count / (float)(polygon->height * QN_SUBPIXELS);
    for (uint32_t i = 0; i < count; i++)
        ends[(uint32_t)(top_of(&edges[i]) * to_bucket) + 1]++;
    for (uint32_t i = 1; i <= count; i++)
        ends[i] += ends[i - 1];
    for (uint32_t i = 0; i < count; i++) {
        float top = top_of(&edges[i]);
        sweep->order.items[ends[(uint32_t)(top * to_bucket)]++] = qn_rank((int32_t)top, i);
    }
    for (uint32_t i = 0, start = 0; i <= count; start = ends[i++])
        if (ends[i] - start > 1)
            qn_sort_ranked(sweep->order.items + start, ends[i] - start);
    return true;
}

bool qn_polygon_remove_overlaps(qn_polygon *polygon, bool even_odd, qn_sweep *sweep, qn_error *error) {
    if (!order_edges(polygon, sweep, error) ||
        !qn_array_reserve(polygon->context, &sweep->active, polygon->edges.count + 1, error))
        return false;
    const qn_ranked *waiting = sweep->order.items, *last = waiting + polygon->edges.count;
    const int32_t ink_bits = even_odd ? 1 : -1; /* of a winding number */
    active_edge *active = sweep->active.items;
    size_t count = 0;
    for (float y = 0, first_end = INFINITY; count || waiting < last;) {
        float stop = first_end;
        for (; waiting < last; waiting++) {
            const qn_polygon_edge *edge = &polygon->edges.items[qn_ranked_index(*waiting)];
            if (top_of(edge) > y) {
                stop = QN_MIN(stop, top_of(edge));
                break;
            }
            active[count] = activate(edge);
            stop = QN_MIN(stop, active[count].bottom);
            count++;
        }
        float sorted_at = y + QN_MIN(stop - y, THINNEST_BAND) / 2;
        uint64_t steps = count + sort_at(active, count, sorted_at);
        if (!qn_polygon_charge(polygon, steps, error) || !qn_polygon_reserve(polygon, 2 * count, error))
            return false;
        stop = first_crossing(active, count, sorted_at, stop);

        size_t kept = 0;
        int32_t winding = 0;
        first_end = INFINITY;
        for (active_edge *edge = active; edge < active + count; edge++) {
            int side = -((winding & ink_bits) != 0);
            winding += edge->winding;
            side += (winding & ink_bits) != 0;
            if (side != edge->side)
                change_side(&polygon->spare, edge, side, y);
            if (edge->bottom <= stop) {
                change_side(&polygon->spare, edge, 0, stop);
            } else {
                first_end = QN_MIN(first_end, edge->bottom);
                active[kept++] = *edge;
            }
        }
        count = kept;
        y = stop;
    }
    return qn_polygon_adopt_spare(polygon, error);
}
