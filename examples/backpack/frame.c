/* One frame: SDL's mouse and fingers go to the scene, and the scene goes to SDL's renderer. */
#include "backpack.h"

/* Fingers count from the next. */
#define MOUSE_POINTER 0

static bool pass_pointer(qn_scene *scene, qn_pointer_phase phase, uint32_t id, float x, float y,
                         qn_error *error) {
    qn_pointer pointer = {phase, id, qn_scene_unproject(scene, NULL, (qn_point){x, y})};
    return qn_scene_pointer(scene, &pointer, NULL, error);
}

/* SDL repeats a finger as a mouse, and can do the reverse. */
static bool pass_mouse(qn_scene *scene, qn_pointer_phase phase, Uint32 mouse, int x, int y, qn_error *error) {
    return mouse == SDL_TOUCH_MOUSEID || pass_pointer(scene, phase, MOUSE_POINTER, (float)x, (float)y, error);
}

static bool pass_finger(qn_scene *scene, qn_pointer_phase phase, const SDL_TouchFingerEvent *finger,
                        qn_error *error) {
    return finger->touchId == SDL_MOUSE_TOUCHID ||
           pass_pointer(scene, phase, MOUSE_POINTER + 1 + (uint32_t)finger->fingerId,
                        finger->x * BACKPACK_WIDTH, finger->y * BACKPACK_HEIGHT, error);
}

static bool pass_wheel(qn_scene *scene, const SDL_MouseWheelEvent *wheel, qn_error *error) {
    int x;
    int y;
    SDL_GetMouseState(&x, &y);
    /* The middle of that pixel. */
    qn_point point = qn_scene_unproject(scene, NULL, (qn_point){(float)x + 0.5F, (float)y + 0.5F});
    return qn_scene_wheel(scene, point, (qn_point){0, -wheel->preciseY * BACKPACK_CELL_HEIGHT}, NULL, error);
}

static bool pass_event(backpack *game, const SDL_Event *event, qn_error *error) {
    qn_scene *scene = game->scene;
    switch (event->type) {
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return event->button.button != SDL_BUTTON_LEFT ||
               pass_mouse(scene, event->type == SDL_MOUSEBUTTONUP ? QN_POINTER_UP : QN_POINTER_DOWN,
                          event->button.which, event->button.x, event->button.y, error);
    case SDL_MOUSEMOTION:
        return pass_mouse(scene, QN_POINTER_MOVE, event->motion.which, event->motion.x, event->motion.y,
                          error);
    case SDL_MOUSEWHEEL:
        return pass_wheel(scene, &event->wheel, error);
    case SDL_FINGERDOWN:
        return pass_finger(scene, QN_POINTER_DOWN, &event->tfinger, error);
    case SDL_FINGERMOTION:
        return pass_finger(scene, QN_POINTER_MOVE, &event->tfinger, error);
    case SDL_FINGERUP:
        return pass_finger(scene, QN_POINTER_UP, &event->tfinger, error);
    case SDL_WINDOWEVENT:
        return event->window.event != SDL_WINDOWEVENT_FOCUS_LOST || qn_scene_cancel_pointers(scene, error);
    default:
        game->wants_to_quit |= event->type == SDL_QUIT;
        return true;
    }
}

bool backpack_frame(backpack *game, float seconds, qn_error *error) {
    qn_draw_list_clear(game->list);
    for (SDL_Event event; SDL_PollEvent(&event);)
        if (!pass_event(game, &event, error))
            return false;
    SDL_SetRenderDrawColor(game->renderer, 214, 205, 186, 255);
    SDL_RenderClear(game->renderer);
    return backpack_update(game, seconds, error) && qn_scene_draw(game->scene, game->list, NULL, error) &&
           qn_sdl_draw(game->sdl, game->list, NULL, error);
}
