// One qn_vertex.
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texture_position;
layout(location = 2) in vec4 color;

uniform vec4 view;       // the scale and then the offset from list units to clip space
uniform vec2 batch_edge; // the batch's spread and softness, in texels

out vec2 uv;
out vec4 tint;
out vec2 edge;

void main() {
    gl_Position = vec4(position * view.xy + view.zw, 0.0, 1.0);
    uv = texture_position;
    tint = color;
    edge = batch_edge;
}
