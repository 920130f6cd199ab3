/* The GL functions that the back end calls, found at run time. */
#ifndef QN_GL_FUNCTIONS_H
#define QN_GL_FUNCTIONS_H

#include <GLES3/gl3.h>
#include <quoin/gl.h>

/* clang-format off */
#define QN_GL_FUNCTIONS(X) \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindSampler) X(BindTexture) X(BindVertexArray) \
    X(BlendEquationSeparate) X(BlendFuncSeparate) X(BufferData) X(BufferSubData) X(ColorMask) \
    X(CompileShader) X(CreateProgram) X(CreateShader) X(DeleteBuffers) X(DeleteProgram) X(DeleteSamplers) \
    X(DeleteShader) X(DeleteTextures) X(DeleteVertexArrays) X(Disable) X(DrawArraysInstanced) X(DrawElements) \
    X(Enable) X(EnableVertexAttribArray) X(GenBuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays) \
    X(GetIntegerv) X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetString) \
    X(GetUniformLocation) X(IsEnabled) X(IsProgram) X(LinkProgram) X(PixelStorei) X(SamplerParameteri) \
    X(Scissor) X(ShaderSource) X(TexImage2D) X(TexSubImage2D) X(Uniform1f) X(Uniform1i) X(Uniform2f) \
    X(Uniform4fv) X(UseProgram) X(VertexAttribDivisor) X(VertexAttribIPointer) X(VertexAttribPointer) \
    X(Viewport)
/* clang-format on */

/* The header's prototypes give only their types: nothing links to them. */
#define QN_GL_FIELD(name) __typeof__(gl##name) *name; /* NOLINT(bugprone-macro-parentheses): a name */

typedef struct qn_gl_api {
    QN_GL_FUNCTIONS(QN_GL_FIELD)
    bool desktop;
    void(GL_APIENTRYP PolygonMode)(GLenum face, GLenum mode); /* on the desktop only */
    GLint max_texture_side;
} qn_gl_api;

/* Known when compiling for the web, which is then spared the desktop's code. */
static inline bool qn_gl_is_desktop(const qn_gl_api *api) {
#ifdef __wasm__
    (void)api;
    return false;
#else
    return api->desktop;
#endif
}

/* Fails unless the current context is new enough and has every function. */
bool qn_gl_load_api(qn_gl_api *api, qn_gl_loader loader, qn_error *error);

#endif
