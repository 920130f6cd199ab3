/* The birth, flight and death of particles, by the rules of cocos2d-x. */
#include "scene/particles.h"

#include <math.h>

#include "base/error.h"
#include "scene/advance.h"

/* A long step is cut into ticks of about a frame, so that it shows what many short ones would. */
#define TICKS_A_SECOND 50
#define MOST_TICKS 256
/* An end size or radius that means no change. */
#define AS_AT_START (-1)

/* From -1 to 1. Whole numbers make it, so that every platform draws the same ones. */
static float next_random(uint32_t *state) {
    uint32_t bits = *state += 0x9E3779B9U;
    bits = (bits ^ bits >> 16) * 0x85EBCA6BU;
    bits = (bits ^ bits >> 13) * 0xC2B2AE35U;
    return (float)(bits >> 8) / (1 << 23) - 1;
}

static float vary(qn_varied value, uint32_t *random) {
    return value.base + value.variance * next_random(random);
}

static qn_ramp vary_ramp(qn_varied start, qn_varied end, float low, float high, uint32_t *random) {
    float from = vary(start, random);
    float to = vary(end, random);
    from = QN_MAX(low, QN_MIN(from, high));
    return (qn_ramp){from, QN_MAX(low, QN_MIN(to, high)) - from};
}

static qn_ramp vary_length(qn_varied start, qn_varied end, float least, uint32_t *random) {
    qn_ramp ramp = vary_ramp(start, end, least, INFINITY, random);
    return (qn_ramp){ramp.start, end.base == AS_AT_START ? 0 : ramp.change};
}

static void give_birth(qn_particle *particle, const qn_emitter_settings *settings, uint32_t *random) {
    particle->age = 0;
    particle->life = vary(settings->life, random);
    particle->position.x = settings->spread.x * next_random(random);
    particle->position.y = settings->spread.y * next_random(random);
    particle->size = vary_length(settings->start_size, settings->end_size, 0, random);
    particle->spin = vary_ramp(settings->start_spin, settings->end_spin, -INFINITY, INFINITY, random);
    for (int i = 0; i < 4; i++) {
        qn_ramp channel = vary_ramp(settings->start_color[i], settings->end_color[i], 0, 1, random);
        particle->color[i] = channel.start;
        particle->color_change[i] = channel.change;
    }
    float angle = vary(settings->angle, random);
    if (settings->is_radial != 0) {
        particle->orbit.radius = vary_length(settings->start_radius, settings->end_radius, -INFINITY, random);
        particle->orbit.angle = angle;
        particle->orbit.turn_rate = vary(settings->turn_rate, random);
        return;
    }
    qn_point way = qn_turn_by(angle);
    float speed = vary(settings->speed, random);
    particle->flight.velocity = (qn_point){way.x * speed, way.y * speed};
    particle->flight.radial = vary(settings->radial_acceleration, random);
    particle->flight.tangential = vary(settings->tangential_acceleration, random);
    if (settings->faces_direction != 0)
        particle->spin.start = speed < 0 ? 180 - angle : -angle;
}

static void fly(qn_particle *particle, const qn_emitter_settings *settings, float seconds) {
    qn_point at = particle->position;
    qn_point pull = settings->gravity;
    float radial = particle->flight.radial;
    float tangential = particle->flight.tangential;
    float square = at.x * at.x + at.y * at.y;
    if ((radial != 0 || tangential != 0) && square > 0) {
        float scale = 1 / sqrtf(square);
        pull.x += (radial * at.x - tangential * at.y) * scale;
        pull.y += (radial * at.y + tangential * at.x) * scale;
    }
    qn_point *velocity = &particle->flight.velocity;
    *velocity = (qn_point){velocity->x + pull.x * seconds, velocity->y + pull.y * seconds};
    seconds *= settings->y_sign;
    particle->position = (qn_point){at.x + velocity->x * seconds, at.y + velocity->y * seconds};
}

static void circle(qn_particle *particle, const qn_emitter_settings *settings) {
    float radius =
        particle->orbit.radius.start + particle->orbit.radius.change * particle->age / particle->life;
    qn_point way = qn_turn_by(particle->orbit.angle + particle->orbit.turn_rate * particle->age);
    particle->position = (qn_point){-way.x * radius, -way.y * radius * settings->y_sign};
}

static void age_cloud(qn_particle_cloud *cloud, const qn_emitter_settings *settings, float seconds) {
    qn_particle *kept = cloud->particles;
    for (uint32_t i = 0, count = cloud->count; i < count; i++) {
        const qn_particle *particle = &cloud->particles[i];
        if (!(particle->age + seconds < particle->life))
            continue;
        if (kept != particle)
            *kept = *particle;
        kept->age += seconds;
        if (settings->is_radial != 0)
            circle(kept, settings);
        else
            fly(kept, settings, seconds);
        kept++;
    }
    cloud->count = (uint32_t)(kept - cloud->particles);
}

static void run_emitter(qn_emission *emission, const qn_emitter_settings *settings, float seconds) {
    emission->elapsed += seconds;
    if (settings->duration >= 0 && emission->elapsed > settings->duration)
        emission->is_on = false;
}

static void tick(qn_emission *emission, qn_particle_cloud *cloud, const qn_emitter *emitter, float seconds) {
    const qn_emitter_settings *settings = &emitter->settings;
    float room = (float)(emitter->capacity - cloud->count);
    /* A full emitter saves nothing up, or it would give off bursts. */
    if (emission->is_on && room > 0) {
        /* As in cocos2d-x, the frame in which the duration ends still emits. */
        float left = settings->duration - emission->elapsed + 1.0F / 60;
        float emitting = settings->duration >= 0 ? QN_MIN(seconds, left) : seconds;
        float share = settings->life.base > emitting ? emitting / settings->life.base : 1;
        emission->owed += (float)emitter->capacity * share;
        uint32_t births = (uint32_t)QN_MIN(emission->owed, room);
        emission->owed = QN_MIN(emission->owed - (float)births, (float)emitter->capacity * share + 1);
        while (births--)
            give_birth(&cloud->particles[cloud->count++], settings, &emission->random);
    }
    run_emitter(emission, settings, seconds);
    age_cloud(cloud, settings, seconds);
}

static void simulate(qn_emission *emission, qn_particle_cloud *cloud, const qn_emitter *emitter,
                     float seconds) {
    const qn_emitter_settings *settings = &emitter->settings;
    /* Nothing that is born before the last lifetime of a step outlives it. */
    float lifetime =
        QN_MAX(fabsf(settings->life.base) + fabsf(settings->life.variance), 1.0F / TICKS_A_SECOND);
    if (seconds > 2 * lifetime) {
        cloud->count = 0;
        emission->random += (uint32_t)(seconds * 1000); /* or all long steps would end alike */
        run_emitter(emission, settings, seconds - 2 * lifetime);
        seconds = 2 * lifetime;
    }
    int ticks = QN_MIN((int)(seconds * TICKS_A_SECOND) + 1, MOST_TICKS);
    for (int i = 0; i < ticks && (emission->is_on || cloud->count); i++)
        tick(emission, cloud, emitter, seconds / (float)ticks);
}

static qn_particle_cloud *own_cloud(qn_step *step, qn_body *body) {
    uint32_t capacity = body->look->emitter->capacity;
    qn_error *error = step->failed ? NULL : step->error;
    if (step->particles + capacity > QN_MAX_SCENE_PARTICLES) {
        qn_fail(error, QN_ERROR_LIMIT, "the running emitters of a scene have room for at most %d particles",
                QN_MAX_SCENE_PARTICLES);
        body->emission.is_on = false;
        qn_tree_set_part(&step->scene->tree, body, QN_PART_STATE, NULL, false);
        return NULL;
    }
    step->particles += capacity;
    return qn_tree_own_state(&step->scene->tree, body,
                             sizeof(qn_particle_cloud) + capacity * sizeof(qn_particle), error);
}

static bool is_alive(const qn_body *body) {
    return body->emission.is_on || (body->state && qn_cloud_of(body)->count);
}

bool qn_particles_step(qn_step *step, uint32_t node) {
    qn_body *body = &step->scene->tree.nodes[node].body;
    if (step->seconds == 0)
        return true;
    if (is_alive(body)) {
        qn_particle_cloud *cloud = own_cloud(step, body);
        if (cloud)
            simulate(&body->emission, cloud, body->look->emitter, step->seconds);
        step->failed |= !cloud;
        step->scene->moved = true;
    }
    if (is_alive(body))
        return true;
    qn_event finished = {.kind = QN_EVENT_FINISHED, .node = qn_scene_handle(step->scene, node)};
    qn_step_post(step, &finished, step->seconds);
    return false;
}

void qn_particles_start(qn_tree *tree, uint32_t node, uint32_t seed) {
    qn_body *body = &tree->nodes[node].body;
    qn_tree_set_part(tree, body, QN_PART_STATE, NULL, false);
    body->emission = (qn_emission){.random = seed, .is_on = body->look->emitter->capacity > 0};
    qn_tree_wake(tree, node);
}

qn_f32x4 qn_particles_bounds(const qn_body *body, qn_pose pose, qn_f32x4 bounds) {
    const qn_particle_cloud *cloud = qn_cloud_of(body);
    for (uint32_t i = 0; cloud && i < cloud->count; i++) {
        qn_transform square = qn_particle_square(&cloud->particles[i]);
        bounds = qn_min_f32x4(qn_pose_bounds(qn_pose_compose(pose, &square), 1, 1), bounds);
    }
    return bounds;
}
