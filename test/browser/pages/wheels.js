// A box on one wheel, seen square on, and what the GPU made of it.
import RAPIER from '@dimforge/rapier3d-compat';
import { createDestruction, init } from 'spall';
import { DestructionView } from 'spall/three';
import { bindWheels, dentable } from 'spall/three/vehicle';
import { defineSurface, setSurface } from 'spall/vehicle';
import * as THREE from 'three';

await Promise.all([init(), RAPIER.init()]);

const SIDE = 200;
const [RADIUS, WIDTH] = [0.35, 0.24];

/** The picture is `span` meters wide, around the point (0, `height`, 0). The wheel is mirrored, scaled and turned. */
function createSet(material, { span, height, curb }) {
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(SIDE, SIDE);
  renderer.shadowMap.enabled = true;
  const camera = new THREE.OrthographicCamera(-span / 2, span / 2, span / 2, -span / 2, 0, 20);
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 });
  const ground = world.createCollider(RAPIER.ColliderDesc.cuboid(9, 1, 9).setTranslation(0, -1, 0));
  if (curb) world.createCollider(RAPIER.ColliderDesc.cuboid(1, curb.height, 9).setTranslation(curb.x + 1, 0, 0));
  const settings = { 'particles.maxChips': 0, 'particles.maxDust': 0 };
  const destruction = createDestruction({ rapier: RAPIER, world, settings });
  const view = new DestructionView(destruction);
  const sun = Object.assign(new THREE.DirectionalLight(0xffffff, 3), { castShadow: true });
  sun.position.set(0, 1, 3);

  const wheel = new THREE.Mesh(new THREE.CylinderGeometry(10 * RADIUS, 10 * RADIUS, 10 * WIDTH, 48), material);
  Object.assign(wheel.rotateX(Math.PI / 2).rotateY(1), { name: 'wheel', castShadow: true }).scale.set(-0.1, 0.1, 0.1);
  wheel.position.y = RADIUS;
  const hull = new THREE.Mesh(new THREE.BoxGeometry(4, 1.4, 0.2).translate(0, 1.1, -0.3), material);
  const model = new THREE.Group().add(hull, wheel);
  const scene = new THREE.Scene().add(view, model, sun);
  const car = dentable(view, model, { body: world.createRigidBody(RAPIER.RigidBodyDesc.fixed()) });
  const pose = { localPosition: wheel.position, radius: RADIUS };
  const wheels = bindWheels(view, car, model, { poses: [pose] });

  function run(steps) {
    for (let step = 0; step < steps; step++) {
      destruction.step();
      view.update(camera);
    }
  }

  /** Each pixel's place in meters, and its color. */
  function picture(eye = [0, height, 5]) {
    const [gl, bytes] = [renderer.getContext(), new Uint8Array(4 * SIDE * SIDE)];
    camera.position.set(...eye);
    camera.lookAt(0, height, 0);
    renderer.render(scene, camera);
    gl.readPixels(0, 0, SIDE, SIDE, gl.RGBA, gl.UNSIGNED_BYTE, bytes);
    const meters = (pixel) => span * ((pixel + 0.5) / SIDE - 0.5);
    return Array.from({ length: SIDE * SIDE }, (_, at) => ({
      x: meters(at % SIDE),
      y: height + meters(Math.floor(at / SIDE)),
      rgb: [...bytes.subarray(4 * at, 4 * at + 3)],
    }));
  }

  return { renderer, destruction, view, ground, car, wheels, pose, hull, run, picture };
}

const isLit = ({ rgb }) => Math.max(...rgb) > 0;
const spanOf = (pixels, axis) => [Math.min, Math.max].map((pick) => pick(...pixels.map((pixel) => pixel[axis])));

const WHITES = {
  basic: () => new THREE.MeshBasicMaterial(),
  ShaderMaterial: () => new THREE.ShaderMaterial(),
};

export function outline(materialName, curb) {
  const { wheels, hull, run, picture } = createSet(WHITES[materialName](), { span: 0.8, height: RADIUS, curb });
  hull.visible = false;
  run(30);
  const [side, front] = [picture(), picture([5, RADIUS, 0])].map((pixels) => pixels.filter(isLit));
  const [bottom, top] = spanOf(side, 'y');
  const widthOf = (pixels) => spanOf(pixels, 'x').reduce((least, most) => most - least);
  return {
    deflection: wheels.state(0).deflection,
    bottom,
    top,
    patch: widthOf(side.filter(({ y }) => y === bottom)),
    widths: [front.filter(({ y }) => y < 0.15), front.filter(({ y }) => y > 0.5)].map(widthOf),
    intoCurb: curb && Math.max(...side.map(({ x, y }) => Math.min(x - curb.x, curb.height - y))),
  };
}

function soil({ destruction, ground, pose, run }) {
  defineSurface(destruction, 'clay', { deposit: 0.5, color: 0xb02010, clumping: 1 });
  setSurface(destruction, ground, 'clay');
  pose.speed = 8;
  run(120);
  pose.speed = 0;
  run(20);
}

/** The share of each region's pixels that the clay has made red. The wheel spins as if to drive along +X. */
export function dirt() {
  const set = createSet(new THREE.MeshStandardMaterial(), { span: 4, height: 1 });
  set.run(30);
  const clean = set.picture();
  const textures = [set.renderer.info.memory.textures];
  soil(set);
  const dirty = set.picture().filter(isLit);
  textures.push(set.renderer.info.memory.textures);
  const redIn = (isInside, redness = 2) => {
    const pixels = dirty.filter(isInside);
    return pixels.filter(({ rgb }) => rgb[0] > redness * rgb[1]).length / pixels.length;
  };
  set.car.wash();
  set.run(1);
  const left = set.picture().filter(({ rgb }, at) => rgb.join() !== clean[at].rgb.join()).length;
  const { slots } = set.destruction.stats().counters.dents;
  set.view.dispose();
  return {
    behind: redIn(({ x, y }) => x < -0.4 && x > -1 && y < 0.6),
    ahead: redIn(({ x, y }) => x > 1.2 && y < 0.6),
    above: redIn(({ x, y }) => x < -0.4 && x > -1 && y > 1.5),
    tire: redIn(({ y }) => y < 0.1, 1.03),
    left,
    slots,
    textures: [...textures, set.renderer.info.memory.textures].map((count) => count - textures[0]),
  };
}

/** For each kind of material, how many pixels the dirt changes. */
export function materials() {
  const set = createSet(new THREE.MeshBasicMaterial(), { span: 4, height: 1 });
  const kinds = [
    new THREE.MeshBasicMaterial(),
    new THREE.MeshLambertMaterial({ flatShading: true }),
    new THREE.MeshPhongMaterial(),
    new THREE.MeshToonMaterial(),
    new THREE.MeshMatcapMaterial(),
    new THREE.MeshPhysicalMaterial({ transmission: 0.8, clearcoat: 1 }),
  ];
  const wheel = set.hull.parent.getObjectByName('wheel');
  soil(set);
  return kinds.map((material) => {
    set.hull.material = wheel.material = material;
    set.run(1);
    return set.picture().filter(({ rgb }) => rgb[0] > 20 + 2 * rgb[1]).length;
  });
}
