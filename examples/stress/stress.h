/* Thousands of damage numbers that change, rise and fade in every frame, drawn with the GL back end.
 * window.c shows them with SDL2, and headless.c times them with no display. */
#ifndef STRESS_H
#define STRESS_H

#include <GLES3/gl3.h>
#include <quoin/gl.h>
#include <quoin/quoin.h>

#define STRESS_WIDTH 1280
#define STRESS_HEIGHT 720

/* Calls GL through a loader, so that no GL library need be linked. */
#define GL(load, name) ((__typeof__(gl##name) *)(load)("gl" #name))

typedef struct stress_options {
    size_t count;
    const char *font;    /* NULL bakes digits from an installed font */
    const char *picture; /* to save after the last frame, or NULL */
    double seconds;      /* to run for; 0 leaves it to the program */
} stress_options;

/* Milliseconds. */
typedef struct stress_times {
    double quoin;  /* setting the labels and making the draw list */
    double submit; /* qn_gl_draw */
    double frame;  /* from the start of one frame to that of the next */
} stress_times;

typedef struct stress {
    qn_error error;
    qn_gl_loader load;
    qn_context *context;
    qn_font *font, *caption_font;
    qn_labels *pool;
    qn_layout *caption;
    qn_draw_list *list;
    qn_gl *gl;

    size_t count;
    qn_label *labels;
    int64_t *numbers;
    qn_point *positions;
    float *opacities;
    uint32_t random;

    uint32_t draw_calls;
    stress_times mean; /* since the last stress_restart_clock */
    uint32_t frames;
    double frame_start;
    char caption_text[160];
} stress;

double stress_milliseconds(void);
/* Prints the usage and returns false if the arguments are wrong. */
bool stress_parse(int argc, char **argv, stress_options *options);

/* Each of these needs a current GL context, and leaves the cause of a failure for stress_end to print. */
bool stress_begin(stress *demo, const stress_options *options, qn_gl_loader load);
bool stress_set_count(stress *demo, size_t count);
bool stress_draw(stress *demo, const qn_gl_target *target);
bool stress_save(stress *demo, const qn_gl_target *target, const char *path);
/* Call it when a frame has been shown. */
void stress_end_frame(stress *demo);
/* Puts the mean times in the caption, and starts them afresh. */
bool stress_restart_clock(stress *demo);
/* Returns the program's exit status. */
int stress_end(stress *demo);

#endif
