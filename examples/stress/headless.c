/* The stress test with no display. Each frame's time runs until the GPU has finished it. */
#include <stdio.h>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "stress.h"

#define GPU(name) GL(eglGetProcAddress, name)

static bool make_context_current(EGLDisplay display) {
    static const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    if (!eglInitialize(display, NULL, NULL))
        return false;
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version);
    if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return true;
    eglTerminate(display);
    return false;
}

/* EGL lists GPUs before its software device. */
static EGLDisplay open_display(void) {
    PFNEGLQUERYDEVICESEXTPROC list_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    EGLDeviceEXT devices[16];
    EGLint count = 0;
    if (list_devices)
        list_devices(16, devices, &count);
    for (EGLint i = 0; i < count; i++) {
        EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
        if (make_context_current(display))
            return display;
    }
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    return make_context_current(display) ? display : EGL_NO_DISPLAY;
}

static void bind_framebuffer(const qn_gl_target *target) {
    GLuint colors;
    GLuint framebuffer;
    GPU(GenRenderbuffers)(1, &colors);
    GPU(BindRenderbuffer)(GL_RENDERBUFFER, colors);
    GPU(RenderbufferStorage)(GL_RENDERBUFFER, GL_RGBA8, target->width, target->height);
    GPU(GenFramebuffers)(1, &framebuffer);
    GPU(BindFramebuffer)(GL_FRAMEBUFFER, framebuffer);
    GPU(FramebufferRenderbuffer)(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colors);
}

/* Draws at least two frames. */
static bool run_for(stress *demo, const qn_gl_target *target, double seconds) {
    while (demo->frames < 2 || demo->mean.frame * demo->frames < seconds * 1000) {
        if (!stress_draw(demo, target))
            return false;
        GPU(Finish)();
        stress_end_frame(demo);
    }
    return stress_restart_clock(demo);
}

int main(int argc, char **argv) {
    stress_options options;
    if (!stress_parse(argc, argv, &options))
        return 2;
    EGLDisplay display = open_display();
    if (!display) {
        fprintf(stderr, "stress: EGL has no device with OpenGL ES 3\n");
        return 1;
    }
    qn_gl_target target = {.width = STRESS_WIDTH, .height = STRESS_HEIGHT};
    bind_framebuffer(&target);
    double seconds = options.seconds > 0 ? options.seconds : 2;
    stress demo;
    /* The first, shorter run warms up the driver and is not reported. */
    if (stress_begin(&demo, &options, eglGetProcAddress) && run_for(&demo, &target, seconds / 4) &&
        run_for(&demo, &target, seconds) && options.picture)
        stress_save(&demo, &target, options.picture);
    int status = stress_end(&demo);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglTerminate(display);
    return status;
}
