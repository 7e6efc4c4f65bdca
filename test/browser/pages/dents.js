// Dents a 4 × 1 × 2 m box, and reads what the GPU made of it.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { DestructionView } from 'spall/three';
import { dentable, dentedModel } from 'spall/three/vehicle';
import * as THREE from 'three';

await Promise.all([init(), RAPIER.init()]);

const SIDE = 128;
const LIGHTS = { DirectionalLight: THREE.DirectionalLight, PointLight: THREE.PointLight };

/** The camera looks down from `cameraY`, and sees nothing above that. */
function createSet({ cameraY = 5, settings } = {}) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIDE, SIDE);
  renderer.shadowMap.enabled = true;
  const camera = new THREE.OrthographicCamera(-3, 3, 3, -3, 0, 20).translateY(cameraY).rotateX(-Math.PI / 2);
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const destruction = createDestruction({ rapier: RAPIER, world, settings });
  const view = new DestructionView(destruction);
  const scene = new THREE.Scene().add(view);

  function add(model, half = [2, 0.5, 1]) {
    const desc = RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(...model.position);
    const body = world.createRigidBody(desc.setRotation(model.quaternion));
    world.createCollider(RAPIER.ColliderDesc.cuboid(...half), body);
    scene.add(model);
    const dents = dentable(view, model, { body });
    const hit = (point, direction, deltaV = 25) => {
      const turned = (vector) => new THREE.Vector3(...vector).applyQuaternion(model.quaternion);
      dents.hit({ position: turned(point).add(model.position), direction: turned(direction), deltaV });
      destruction.step();
    };
    return { dents, hit };
  }

  function picture() {
    const [gl, pixels] = [renderer.getContext(), new Uint8Array(4 * SIDE * SIDE)];
    view.update(camera);
    renderer.render(scene, camera);
    gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }

  return { renderer, camera, destruction, view, scene, add, picture };
}

/** A unit cube that is turned, mirrored and stretched to the car's size, two levels down. */
function nestedBox(material) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(), material).rotateY(Math.PI / 2);
  mesh.scale.set(-20, 10, 40);
  mesh.castShadow = true;
  const model = new THREE.Group().add(new THREE.Group().add(mesh)).rotateY(0.4);
  model.scale.setScalar(0.1);
  return model;
}

function batter({ hit }) {
  hit([2, 0, 0.3], [-1, 0, 0]);
  hit([-0.5, 0, 1], [0, 0, -1]);
  hit([-1, 0.5, -0.4], [0, -1, 0]);
}

function pixelsApart(a, b) {
  let count = 0;
  for (let at = 0; at < a.length; at += 4) if ([0, 1, 2].some((k) => Math.abs(a[at + k] - b[at + k]) > 12)) count++;
  return count;
}

const PROBE_SIDE = 48;
const PROBE_HEADER = 'attribute vec2 pixel; varying vec3 place;\n';
const probeEnd = (point) => `
  vec4 moved = vec4(${point}, 1.0);
  #ifdef USE_INSTANCING
    moved = instanceMatrix * moved;
  #endif
  place = (modelMatrix * moved).xyz;
  gl_Position = vec4(pixel, 0.0, 1.0);`;
const PROBE_FRAGMENT = 'varying vec3 place; void main() { gl_FragColor = vec4(place, 1.0); }';

/** Each writes where a triangle's vertex ended up, in the world, to that triangle's pixel. */
const PROBES = {
  onBeforeCompile: () =>
    Object.assign(new THREE.MeshStandardMaterial(), {
      onBeforeCompile(shader) {
        shader.vertexShader =
          PROBE_HEADER + shader.vertexShader.replace('#include <fog_vertex>', probeEnd('transformed'));
        shader.fragmentShader = PROBE_FRAGMENT;
      },
    }),
  ShaderMaterial: () =>
    new THREE.ShaderMaterial({
      vertexShader: `${PROBE_HEADER} void main() { ${probeEnd('position')} }`,
      fragmentShader: PROBE_FRAGMENT,
    }),
};

/** The farthest that the GPU puts a point from where `displacementAt` does, and the deepest dent among them. */
export function agreement(probeName, { lengthAxis, isInstanced }) {
  // Tall slots make an atlas of several columns, and the other cars take the first of them.
  const { renderer, camera, view, scene, add } = createSet({ settings: { 'dents.slotHeight': 200 } });
  for (const x of [10, 20, 30, 40, 50]) {
    const other = nestedBox(new THREE.MeshBasicMaterial()).translateY(x / 5);
    other.visible = false;
    add(other).hit([-2, 0, 0], [1, 0, 0]);
  }
  view.update(camera);

  const half = lengthAxis === 'x' ? [2, 0.5, 1] : [1, 0.5, 2];
  const points = Array.from(
    { length: PROBE_SIDE ** 2 },
    (_, at) => new THREE.Vector3(...half.map((reach, axis) => reach * Math.sin(at * (1.1 + 0.737 * axis) ** 2))),
  );
  const geometry = new THREE.BufferGeometry();
  const material = Object.assign(PROBES[probeName](), { side: THREE.DoubleSide });
  const mesh = isInstanced ? new THREE.InstancedMesh(geometry, material, 1) : new THREE.Mesh(geometry, material);
  const instance = isInstanced ? new THREE.Matrix4().makeRotationZ(1).setPosition(3, 2, 1) : new THREE.Matrix4();
  if (isInstanced) mesh.setMatrixAt(0, instance);
  Object.assign(mesh.rotateX(0.7).translateY(2), { frustumCulled: false }).scale.set(-2, 0.5, 3);
  const holder = new THREE.Group().add(mesh).rotateZ(0.3);
  holder.scale.set(0.01, 0.02, 0.01);
  const model = new THREE.Group().add(holder);
  model.updateMatrixWorld();
  const toMesh = mesh.matrixWorld.clone().multiply(instance).invert();
  geometry.setFromPoints(points.flatMap((point) => new Array(3).fill(point.clone().applyMatrix4(toMesh))));
  const corners = points.flatMap((_, at) =>
    [0, 0, 1.2, 0, 0, 1.2].map(
      (shift, k) => (2 * (shift + (k % 2 ? Math.floor(at / PROBE_SIDE) : at % PROBE_SIDE))) / PROBE_SIDE - 1,
    ),
  );
  geometry.setAttribute('pixel', new THREE.Float32BufferAttribute(corners, 2));

  model.position.set(40, -9, 25);
  const { dents, hit } = add(model.rotateY(2).rotateX(0.3), half);
  const target = new THREE.WebGLRenderTarget(PROBE_SIDE, PROBE_SIDE, { type: THREE.FloatType });
  renderer.setRenderTarget(target);
  // The later hits reach the GPU as updates of the slot alone.
  for (const axis of [0, 1, 2]) {
    hit([0.1, 0.1, 0.1].with(axis, half[axis]), [0, 0, 0].with(axis, -1));
    view.update(camera);
    renderer.render(scene, camera);
  }
  const read = new Float32Array(4 * points.length);
  renderer.readRenderTargetPixels(target, 0, 0, PROBE_SIDE, PROBE_SIDE, read);

  const found = { error: 0, deepest: 0 };
  for (const [at, point] of points.entries()) {
    const moved = new THREE.Vector3().copy(dents.displacementAt(point));
    const drawn = model.worldToLocal(new THREE.Vector3().fromArray(read, 4 * at));
    found.error = Math.max(found.error, drawn.distanceTo(point.add(moved)));
    found.deepest = Math.max(found.deepest, moved.length());
  }
  return found;
}

/** Compares the shader's dents with a plain mesh that has them in its vertices. */
function compare({ view, scene, add, picture }, model) {
  const car = add(model);
  const whole = picture();
  batter(car);
  const drawn = picture();
  const baked = dentedModel(view, car.dents);
  car.dents.dispose();
  const restored = picture();
  scene.remove(model).add(baked);
  return {
    changed: pixelsApart(whole, drawn),
    wrong: pixelsApart(drawn, picture()),
    left: pixelsApart(whole, restored),
  };
}

/** Half as long as the car until its morph stretches it, and off to one side until its bone brings it back. */
function riggedBox(material) {
  const geometry = new THREE.BoxGeometry(2, 1, 2).translate(0, 0, 1);
  const { position } = geometry.attributes;
  geometry.morphAttributes.position = [geometry.clone().scale(2, 1, 1).attributes.position];
  const firstOfFour = (value) => Array.from({ length: 4 * position.count }, (_, at) => (at % 4 ? 0 : value));
  geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(firstOfFour(0), 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(firstOfFour(1), 4));
  const [mesh, bone] = [new THREE.SkinnedMesh(geometry, material), new THREE.Bone()];
  mesh.add(bone).bind(new THREE.Skeleton([bone]));
  mesh.morphTargetInfluences[0] = 1;
  bone.translateZ(-1);
  return new THREE.Group().add(mesh).rotateY(0.4);
}

export const normals = (kind) =>
  compare(createSet(), { nested: nestedBox, rigged: riggedBox }[kind](new THREE.MeshNormalMaterial()));

/** The camera is between the car and the floor, so it sees only the shadow. */
function createShadowSet(lightName) {
  const set = createSet({ cameraY: -1.2 });
  const light = Object.assign(new LIGHTS[lightName](0xffffff, 2), { castShadow: true, decay: 0 });
  light.position.set(0, 9, 0.01);
  const floor = new THREE.Mesh(new THREE.PlaneGeometry(7, 7).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial());
  floor.receiveShadow = true;
  set.scene.add(light, floor.translateY(-1.5));
  return set;
}

export const shadow = (lightName) => compare(createShadowSet(lightName), nestedBox(new THREE.MeshLambertMaterial()));

/** Counts the pixels of pure red paint that have turned gray, by whether the lattice has a scratch there. */
export function scratches() {
  const { add, picture } = createSet();
  const { dents, hit } = add(
    new THREE.Mesh(new THREE.BoxGeometry(4, 1, 2), new THREE.MeshBasicMaterial({ color: 'red' })),
  );
  for (let again = 0; again < 12; again++) hit([1, 0.5, 0], [0, -1, 0], 6);
  const [pixels, bare] = [picture(), { scratched: 0, elsewhere: 0 }];
  for (let at = 0; at < SIDE * SIDE; at++) {
    const point = [6 * (((at % SIDE) + 0.5) / SIDE) - 3, 0.5, 3 - 6 * ((Math.floor(at / SIDE) + 0.5) / SIDE)];
    if (pixels[4 * at + 1] > 60) bare[dents.scratchAt(point) > 0 ? 'scratched' : 'elsewhere']++;
  }
  return bare;
}

/** Each of three.js's lit and unlit materials must compile, with its costliest options. */
export function materials() {
  const { scene, add, picture } = createSet();
  scene.add(new THREE.DirectionalLight());
  const map = Object.assign(new THREE.DataTexture(new Uint8Array([128, 128, 255, 255])), { needsUpdate: true });
  const model = nestedBox(new THREE.MeshBasicMaterial());
  const [mesh] = model.getObjectsByProperty('isMesh', true);
  mesh.geometry.computeTangents();
  const car = add(model);
  batter(car);
  return [
    new THREE.MeshPhysicalMaterial({ clearcoat: 1, normalMap: map, map, side: THREE.DoubleSide }),
    new THREE.MeshPhongMaterial({ flatShading: true }),
    new THREE.MeshToonMaterial(),
    new THREE.MeshMatcapMaterial(),
    new THREE.MeshBasicMaterial({ envMap: new THREE.CubeTexture(), combine: THREE.AddOperation }),
  ].map((material) => {
    mesh.material = material;
    return picture().filter((value, at) => at % 4 < 3 && value > 0).length;
  });
}

/** The texels sent to the GPU in each of some frames, and what is left on it at the end. */
export function traffic() {
  const { renderer, camera, view, add, picture } = createShadowSet('PointLight');
  camera.position.y = 9;
  const cars = [0, 2, 4].map((y) => add(nestedBox(new THREE.MeshLambertMaterial()).translateY(y)));
  const held = () => ({ ...renderer.info.memory, programs: renderer.info.programs.length });
  picture();
  const start = held();
  const gl = renderer.getContext();
  const send = gl.texSubImage2D.bind(gl);
  let texels = 0;
  gl.texSubImage2D = (...args) => {
    texels += args[4] * args[5];
    send(...args);
  };
  const sent = [cars, [], [cars[1]]].map((struck) => {
    struck.forEach(batter);
    texels = 0;
    picture();
    return texels;
  });
  const dented = held();
  view.dispose();
  return { sent, start, dented, end: held() };
}
