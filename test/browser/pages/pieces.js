// Breaks a box in zero gravity, moves all its pieces as one, and compares them with the box itself, moved alike.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { DestructionView } from 'spall/three';
import * as THREE from 'three';
import { range, seeded } from '../../support/random.js';

await Promise.all([init(), RAPIER.init()]);

const SIDE = 128;
const LIGHTS = { DirectionalLight: THREE.DirectionalLight, PointLight: THREE.PointLight };
const TURN = new THREE.Quaternion().setFromEuler(new THREE.Euler(0.5, 0.7, 0.2));
const SHIFT = new THREE.Vector3(0.7, 0.3, 0);

/** The camera looks down the Z axis, and sees nothing nearer than `cameraZ`. */
function createSet(material, cameraZ = 5) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIDE, SIDE);
  renderer.shadowMap.enabled = true;
  const camera = new THREE.OrthographicCamera(-2, 2, 2, -2, 0, 20).translateZ(cameraZ);
  const box = new THREE.Mesh(new THREE.BoxGeometry(), material);
  box.castShadow = true;
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const destruction = createDestruction({ rapier: RAPIER, world, settings: { 'particles.chipCount': 0 } });
  const scene = new THREE.Scene().add(box);

  function picture() {
    const [gl, pixels] = [renderer.getContext(), new Uint8Array(4 * SIDE * SIDE)];
    renderer.render(scene, camera);
    gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return pixels;
  }

  function shatter(view, fracture = { pieces: 20 }) {
    const entity = view.breakable(box, { substance: 'ceramic', fracture });
    destruction.step();
    destruction.impact({ position: [0, 0, 0], radius: 2, energy: 1e6 });
    destruction.step();
    view.update(camera);
    return entity;
  }

  return { renderer, camera, box, world, destruction, scene, picture, shatter };
}

function pixelsApart(a, b) {
  let count = 0;
  for (let at = 0; at < a.length; at += 4) if ([0, 1, 2].some((k) => Math.abs(a[at + k] - b[at + k]) > 12)) count++;
  return count;
}

function compare({ camera, box, world, destruction, scene, picture, shatter }) {
  const before = picture();
  const view = new DestructionView(destruction);
  scene.add(view);
  const { bodies } = shatter(view).state();
  world.bodies.forEach((body) => {
    body.setTranslation(new THREE.Vector3().copy(body.translation()).applyQuaternion(TURN).add(SHIFT), true);
    body.setRotation(new THREE.Quaternion().copy(body.rotation()).premultiply(TURN), true);
  });
  destruction.step();
  view.update(camera);
  const [pieces, wasHidden] = [picture(), !box.visible];

  view.dispose();
  box.position.copy(SHIFT);
  box.quaternion.copy(TURN);
  const whole = picture();
  return { bodies, wasHidden, changed: pixelsApart(before, whole), wrong: pixelsApart(pieces, whole) };
}

function colorfulTexture() {
  const texels = Uint8Array.from({ length: 64 }, (_, at) => (at % 4 === 3 ? 255 : (at * at * 37) % 256));
  return Object.assign(new THREE.DataTexture(texels, 4, 4), { needsUpdate: true });
}

const MATERIALS = {
  texture: () => new THREE.MeshStandardMaterial({ map: colorfulTexture() }),
  onBeforeCompile: () =>
    Object.assign(new THREE.MeshLambertMaterial(), {
      onBeforeCompile(shader) {
        shader.uniforms.stripes = { value: 9 };
        shader.vertexShader = `varying vec3 place;\n${shader.vertexShader}`.replace(
          '#include <begin_vertex>',
          '#include <begin_vertex>\nplace = position;',
        );
        shader.fragmentShader = `varying vec3 place; uniform float stripes;\n${shader.fragmentShader}`.replace(
          '#include <color_fragment>',
          'diffuseColor.rgb = 0.5 + 0.5 * sin(stripes * place);',
        );
      },
    }),
  ShaderMaterial: () =>
    new THREE.ShaderMaterial({
      uniforms: { map: { value: colorfulTexture() } },
      vertexShader: `varying vec2 place; varying vec3 facing;
        void main() {
          place = uv;
          facing = normalMatrix * normal;
          gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
        }`,
      fragmentShader: `varying vec2 place; varying vec3 facing; uniform sampler2D map;
        void main() { gl_FragColor = vec4(0.5 * texture2D(map, place).rgb + 0.5 * abs(facing), 1.0); }`,
    }),
};

export function surface(materialName) {
  const set = createSet(MATERIALS[materialName]());
  set.scene.add(new THREE.DirectionalLight(0xffffff, 2).translateZ(2), new THREE.AmbientLight());
  return compare(set);
}

/** The camera is between the box and a wall, so it sees only the shadow. */
function createShadowSet(lightName) {
  const set = createSet(MATERIALS.texture(), -1.5);
  const light = Object.assign(new LIGHTS[lightName](0xffffff, 2), { castShadow: true, decay: 0 });
  light.position.set(0, 0, 6);
  const wall = new THREE.Mesh(new THREE.PlaneGeometry(5, 5), new THREE.MeshLambertMaterial()).translateZ(-2);
  wall.receiveShadow = true;
  set.scene.add(light, wall);
  return set;
}

export const shadow = (lightName) => compare(createShadowSet(lightName));

/** Props break and respawn at random. Each frame is drawn as the GPU has it, and again after a whole upload. */
export function churn(frames) {
  const { camera, box, destruction, scene, picture } = createSet(MATERIALS.texture());
  const view = new DestructionView(destruction);
  scene.remove(box).add(view, new THREE.DirectionalLight(0xffffff, 2).translateZ(2), new THREE.AmbientLight());
  destruction.settings.set('debris.rehearse', false);
  const props = range(9).map((at) => {
    const [mesh, position] = [box.clone(), [1.3 * (at % 3) - 1.3, 1.3 * Math.floor(at / 3) - 1.3, 0]];
    scene.add(mesh);
    return view.breakable(mesh, { position, prop: { burst: 2 }, fracture: { pieces: 3 + at } });
  });
  const random = seeded(1);
  const seen = { wrong: 0, emptyFrames: 0, geometries: new Set() };
  for (let frame = 0; frame < frames; frame++) {
    const isCalm = frame % 20 === 19;
    for (const prop of props) {
      if (prop.isBroken && (isCalm || random() < 0.3)) prop.respawn();
      else if (!isCalm && random() < 0.3) prop.damage(10);
    }
    destruction.step();
    view.update(camera);
    const patched = picture();
    for (const { geometry } of view.children) {
      seen.geometries.add(geometry);
      geometry.dispose();
    }
    seen.wrong += pixelsApart(patched, picture());
    seen.emptyFrames += Number(view.children.length === 0);
  }
  view.dispose();
  return { ...seen, geometries: seen.geometries.size };
}

export function gpuMemory() {
  const { renderer, camera, destruction, scene, picture, shatter } = createShadowSet('DirectionalLight');
  camera.position.z = 5;
  const count = () => {
    picture();
    const { geometries, textures } = renderer.info.memory;
    return { geometries, textures };
  };
  const start = count();
  const view = new DestructionView(destruction);
  scene.add(view);
  const rounds = [10, 300, 10].map((pieces) => {
    const entity = shatter(view, { pieces });
    const broken = count();
    entity.dispose();
    view.update(camera);
    return { broken, cleared: count() };
  });
  shatter(view);
  count();
  view.dispose();
  return { start, rounds, end: count() };
}
