// The graph's nodes and links in WebGL 2.
import { DASHES, DOT_OUTLINE, HOLE } from '../figure/marks.ts';
import { density } from '../figure/paint.ts';
import { channels, palette } from '../figure/palette.ts';
import { OUTLINED_RADIUS, weighted } from './marks.ts';
import { isReversed } from './names.ts';
import type { Painter } from './painter.ts';
import type { Scene } from './scene.ts';

// Both programs take the same vertex: a position, a link's other end, a size or side, a colour, and a style:
// a node's hole, or a link's width and opacity as multiples of the frame's. A dashed link's opacity is negative.
const VERTEX_START = `#version 300 es
layout(location=0) in vec2 position; layout(location=1) in vec2 other;
layout(location=2) in float amount; layout(location=3) in vec3 tint; layout(location=4) in vec2 own;
uniform vec3 camera; uniform vec2 screen; uniform float size; uniform float density;
out vec3 colour; out float reach; out vec2 style; out float travel;
void place(vec2 shift) {
  gl_Position = vec4(((position * camera.z + camera.xy + shift) / screen * 2. - 1.) * vec2(1, -1), 0, 1);
  colour = tint;
  style = own;
}`;
const FRAGMENT_START = `#version 300 es
precision highp float;
uniform float size; uniform float strength; uniform vec3 paper;
in vec3 colour; in float reach; in vec2 style; in float travel; out vec4 pixel;`;

// A node is a point with an outline `strength` wide. A link is a thin box, of opacity `strength`.
const NODES = [
  `void main() { place(vec2(0)); travel = 0.; reach = size * amount; gl_PointSize = 2. * reach + 4.; }`,
  `void main() {
    float beyond = length(gl_PointCoord - .5) * (2. * reach + 4.) - reach;
    float rim = clamp(beyond + strength / 2. + .5, 0., 1.) * sign(strength);
    float hole = clamp(style.x * reach - (beyond + reach) + .5, 0., 1.) * sign(style.x);
    pixel = vec4(mix(colour, paper, max(rim, hole)), 1) * clamp(strength / 2. + .5 - beyond, 0., 1.);
  }`,
];
const LINKS = [
  `void main() {
    vec2 along = normalize(other - position) * (abs(amount) > 1.5 ? -1. : 1.);
    travel = abs(amount) > 1.5 ? distance(other, position) * camera.z / density : 0.;
    reach = sign(amount) * (size * own.x + 1.) / 2.;
    place(vec2(-along.y, along.x) * reach);
  }`,
  `void main() {
    if (style.y < 0. && mod(travel, ${DASHES[0] + DASHES[1]}.) > ${DASHES[0]}.) discard;
    pixel = vec4(colour, 1) * min(1., strength * abs(style.y)) * clamp((size * style.x + 1.) / 2. - abs(reach), 0., 1.);
  }`,
];
/** The corners of a link's two triangles: the sign gives the side, and 1 or 2 the end. */
const CORNERS = [1, -1, 2, 2, -1, -2];
const WORDS = 8;

/** Links that a frame can take when the processor stands in for a graphics card. */
const SOFTWARE_BATCH = 2500;

function compile(gl: WebGL2RenderingContext, [vertex, fragment]: string[]): WebGLProgram {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_START + vertex],
    [gl.FRAGMENT_SHADER, FRAGMENT_START + fragment],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

/** The scene's nodes, then six vertices for each link. */
function verticesOf({ graph, nodes, strokes, colourOf, sizeOf }: Scene): Float32Array {
  const { x, y } = graph;
  const floats = new Float32Array(WORDS * (nodes.length + CORNERS.length * strokes.length));
  const words = new Uint32Array(floats.buffer);
  const packed = new Map<string, number>();
  let at = 0;
  function pack(colour: string): number {
    if (!packed.has(colour))
      packed.set(colour, new Uint32Array(Uint8Array.of(...channels(colour), 0).buffer)[0]);
    return packed.get(colour) as number;
  }
  function put(node: number, other: number, amount: number, colour: number, first: number, second: number) {
    floats[at] = x[node];
    floats[at + 1] = y[node];
    floats[at + 2] = x[other];
    floats[at + 3] = y[other];
    floats[at + 4] = amount;
    words[at + 5] = colour;
    floats[at + 6] = first;
    floats[at + 7] = second;
    at += WORDS;
  }
  for (const node of nodes)
    put(node, node, sizeOf(node), pack(colourOf(node)), isReversed(graph, node) ? HOLE : 0, 0);
  for (const { source, target, colour, ink, dashed } of strokes) {
    const [{ width, opacity }, tint] = [weighted(ink), pack(colour)];
    for (const corner of CORNERS) {
      const near = Math.abs(corner) === 1;
      put(near ? source : target, near ? target : source, corner, tint, width, dashed ? -opacity : opacity);
    }
  }
  return floats;
}

/** Null if the browser has no working WebGL 2. */
export function webglPainter(canvas: HTMLCanvasElement): Painter | null {
  const gl = canvas.getContext('webgl2', { antialias: false, depth: false, preserveDrawingBuffer: true });
  if (!gl) return null;
  const [nodes, links] = [NODES, LINKS].map((sources) => compile(gl, sources));
  if (![nodes, links].every((program) => gl.getProgramParameter(program, gl.LINK_STATUS))) return null;

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  [2, 2, 1, 3, 2].forEach((count, location) => {
    gl.enableVertexAttribArray(location);
    const type = location === 3 ? gl.UNSIGNED_BYTE : gl.FLOAT;
    gl.vertexAttribPointer(location, count, type, true, 4 * WORDS, [0, 8, 16, 20, 24][location]);
  });
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE_MINUS_DST_ALPHA, gl.ONE);

  const named = gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER;
  const software = /swiftshader|llvmpipe|software|basic render/i.test(gl.getParameter(named));
  let loaded: Scene | undefined;

  return {
    batch: software ? SOFTWARE_BATCH : Infinity,
    begin(scene, frame) {
      if (scene !== loaded) gl.bufferData(gl.ARRAY_BUFFER, verticesOf(scene), gl.STATIC_DRAW);
      loaded = scene;
      const pixels = density();
      const [width, height] = [Math.round(frame.width * pixels), Math.round(frame.height * pixels)];
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      gl.viewport(0, 0, width, height);
      gl.clear(gl.COLOR_BUFFER_BIT);
      const use = (program: WebGLProgram, size: number, strength: number) => {
        const uniform = (name: string) => gl.getUniformLocation(program, name);
        gl.useProgram(program);
        gl.uniform3f(
          uniform('camera'),
          frame.origin.x * pixels,
          frame.origin.y * pixels,
          frame.scale * pixels,
        );
        gl.uniform2f(uniform('screen'), width, height);
        gl.uniform1f(uniform('size'), size * pixels);
        gl.uniform1f(uniform('density'), pixels);
        gl.uniform1f(uniform('strength'), strength);
        gl.uniform3fv(
          uniform('paper'),
          channels(palette.peek().paper).map((channel) => channel / 255),
        );
      };
      return {
        nodes(from, to) {
          use(nodes, frame.radius, frame.radius >= OUTLINED_RADIUS ? DOT_OUTLINE * pixels : 0);
          gl.drawArrays(gl.POINTS, from, to - from);
        },
        links(from, to) {
          use(links, frame.linkWidth, frame.linkOpacity);
          gl.drawArrays(
            gl.TRIANGLES,
            scene.nodes.length + CORNERS.length * from,
            CORNERS.length * (to - from),
          );
        },
      };
    },
    close: () => gl.getExtension('WEBGL_lose_context')?.loseContext(),
  };
}
