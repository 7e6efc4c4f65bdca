// Each kind of thing: how one is made, and what may be called on it. `make` uses its dice alike at both ends of a link.
import { checkStress, fitStrength, fracture, glassPane, masonry } from 'spall';
import { bindGlass, breakableFence, breakableGlass } from 'spall/three';
import { crashable, dentedModel } from 'spall/three/vehicle';
import { addParts, addWheels, addWindows, deformable } from 'spall/vehicle';
import { spawnVoxels, VoxelGrid, voxelCharacter } from 'spall/voxel';
import { BoxGeometry, CylinderGeometry, Mesh, MeshStandardMaterial } from 'three';
import { hatchback } from '../parts/hatchback.js';
import { PARTS, WINDOWS } from '../parts/workshop.js';
import { range } from '../support/random.js';
import { box } from '../support/shapes.js';
import { addController } from '../wheels/track.js';
import { refusing } from './checks.js';

const SUBSTANCES = ['glass', 'ceramic', 'wood', 'brick', 'concrete', 'ice'];
const PAINT = new MeshStandardMaterial();
const CUBE = new BoxGeometry(1, 1, 1).translate(0, 0.5, 0);
const SHEET = new BoxGeometry(1.4, 1, 0.01).translate(0, 0.5, 0);
const TIRE = new CylinderGeometry(0.35, 0.35, 0.2, 12).rotateX(Math.PI / 2);
const HUBS = [1.35, -1.35].flatMap((x) => [0.8, -0.8].map((z) => ({ x, y: -0.5, z })));

const block = box(1, 1, 1, [0, 0.5, 0]);
const ASSETS = [
  fracture(block, { pieces: 1 }),
  fracture(block, { pieces: 5 }),
  fracture(block, { levels: [{ slices: [1, 0, 0] }, { slices: [0, 1, 0] }] }),
  masonry({ rows: 3, columns: 2, size: [1, 1, 0.4] }),
];

function lend(end, type, position, half) {
  const body = end.world.createRigidBody(end.rapier.RigidBodyDesc[type]().setTranslation(...position));
  if (half) end.world.createCollider(end.rapier.ColliderDesc.cuboid(...half).setDensity(150), body);
  return body;
}

function place(end, geometry, position, dice) {
  const mesh = new Mesh(geometry, PAINT);
  mesh.position.fromArray(position);
  mesh.quaternion.copy(dice.turn());
  end.scene.add(end.own(mesh));
  return mesh;
}

const debrisOptions = (dice) => ({
  substance: dice.pick(SUBSTANCES),
  crumbleParticles: dice.maybe({ spacing: 0.25, lifetime: 0.5 }),
  debris: dice.maybe({ lifetime: dice.pick([0, 0.2, 1]), fadeTime: dice.pick([0, 0.2]) }),
});

function makeDestructible(end, dice, { id, position }, more) {
  const type = dice.pick(['fixed', 'fixed', 'fixed', 'dynamic', 'dynamic', 'kinematic', 'lent']);
  const body =
    type === 'lent'
      ? lend(end, dice.pick(['dynamic', 'fixed']), position, dice.maybe([0.5, 0.5, 0.5], 0.7))
      : undefined;
  const options = { id, body: body ?? type, scale: dice.maybe(dice.pick([0.5, [1, 2, 0.3], [-1, 1, 1]])) };
  Object.assign(options, debrisOptions(dice), more(type));
  const asset = dice.pick(ASSETS);
  if (dice.chance(0.4)) {
    const node = place(end, CUBE, position, dice);
    const cut = dice.maybe({ pieces: 4, seed: dice.whole(4), pattern: dice.pick(['voronoi', 'splinters']) }) ?? asset;
    return { body, node, options, entity: end.view.breakable(node, { ...options, fracture: cut }) };
  }
  const entity = end.destruction.spawn(asset, { ...options, position, rotation: dice.turn() });
  end.view.bind(entity, PAINT);
  return { body, options, entity };
}

const somePart = (entity, dice) => dice.pick(Object.keys(entity.state().parts));
const hitPart = ({ entity }, dice) => {
  const part = somePart(entity, dice);
  return part !== undefined && entity.damagePart(part, dice.magnitude(0.2, 30));
};
const brush = (at, dice) =>
  dice.pick([
    { position: at, radius: dice.between(0.1, 0.6) },
    {
      position: at,
      size: dice.pick([
        [2, 0.25, 2],
        [0.3, 0.6, 0.3],
      ]),
      rotation: dice.turn(),
    },
    { from: at, to: dice.near(at, 1), radius: 0.2 },
  ]);
const someFace = (dice) => [...range(3).map(() => dice.whole(4)), dice.pick(['+x', '-x', '+y', '-y', '+z', '-z'])];

const CAR_CALLS = [
  ...range(3).map(() => ({ entity }, dice, at) => {
    const direction = dice.direction();
    const position = at.map((value, axis) => value - [2, 0.6, 0.9][axis] * direction[axis]);
    return entity.hit({ position, direction, deltaV: dice.magnitude(1, 30) });
  }),
  ({ entity }, dice) => dice.pick(entity.parts)?.damage(dice.pick([0.3, 0.6])),
  ({ entity }, dice) => dice.pick(entity.parts)?.[dice.pick(['tear', 'reattach'])](),
  ({ entity }, dice) => dice.pick(entity.windows)?.[dice.pick(['shatter', 'repair'])](),
  ({ entity }, dice) => (dice.chance(0.5) ? entity.repair() : entity.wash(dice.pick([0.5, 1]))),
  ({ body }, dice) => body.setLinvel({ x: dice.between(-12, 12), y: 0, z: dice.between(-3, 3) }, true),
  ({ entity }, dice, at) => [
    entity.displacementAt(at),
    entity.scratchAt(at),
    entity.dirtAt(),
    entity.wheels.state(dice.whole(4)),
  ],
];

export const KINDS = {
  structure: {
    make: (end, dice, plan) =>
      makeDestructible(end, dice, plan, (type) => ({
        anchor: type === 'fixed' ? dice.pick([undefined, 'world', { below: 0.1 }]) : undefined,
        stress: dice.chance(0.4),
        live: dice.chance(0.3),
        maxBodies: dice.maybe(3),
      })),
    calls: [
      hitPart,
      hitPart,
      ({ entity }, dice, at) => entity.cut({ point: at, normal: dice.direction() }),
      ({ entity }, dice, at) =>
        entity.cut({ sweep: range(3).map(() => at.map((value) => value + dice.between(-2, 2))) }),
      ({ entity }) => entity.retireDebris(),
      ({ entity, options }) => [entity.bonds(), options.stress && entity.loads()],
      ({ entity }, dice) =>
        refusing(/^stress\//, () =>
          dice.chance(0.5) ? checkStress(entity).weakest : fitStrength(entity, { margin: dice.pick([0.5, 2]) }),
        ),
    ],
  },
  prop: {
    make: (end, dice, plan) =>
      makeDestructible(end, dice, plan, () => ({
        prop: {
          burst: dice.pick([0, 3]),
          respawn: dice.pick([0, 0.05, 1]),
          persistent: dice.chance(0.3),
          mass: dice.maybe(20),
        },
      })),
    calls: [hitPart, ({ entity }, dice) => entity.damage(dice.magnitude(3, 30)), ({ entity }) => entity.respawn()],
  },
  fence: {
    make(end, dice, { id, position: [x, , z] }) {
      const path = [
        [x - 2, 0, z],
        [x + 2, 0, z + dice.pick([0, 1])],
      ];
      const options = {
        id,
        path,
        respawn: dice.pick([0, 0.5]),
        breakOnApproach: dice.chance(0.5),
        ...debrisOptions(dice),
      };
      return { entity: breakableFence(end.view, end.own(new Mesh(CUBE, PAINT)), { ...options, fracture: ASSETS[1] }) };
    },
    calls: [
      ...range(2).map(
        () =>
          ({ entity }, dice) =>
            entity.damage(dice.whole(entity.count), dice.magnitude(3, 30)),
      ),
      ({ entity }, dice) => entity.respawn(dice.maybe(dice.whole(entity.count), 0.5)),
    ],
  },
  glass: {
    make(end, dice, { id, position }) {
      const options = { id, type: dice.pick(['tempered', 'laminated']), spokes: 6, rings: 2, shardLifetime: 0.5 };
      if (dice.chance(0.4)) {
        const node = place(end, SHEET, position, dice);
        return { node, entity: breakableGlass(end.view, node, options) };
      }
      const body = dice.chance(0.4) ? lend(end, 'dynamic', position, [0.3, 0.3, 0.3]) : undefined;
      const where = body ? { body, localPosition: [0, 0.8, 0] } : { position };
      const entity = glassPane(end.destruction, { ...options, ...where, bulge: dice.pick([0, 0.1]) });
      bindGlass(end.view, entity);
      return { body, entity };
    },
    calls: [
      ({ entity }, dice, position) =>
        entity.hit({ position, energy: dice.magnitude(5, 1000), direction: dice.direction() }),
      ({ entity }) => entity.shatter(),
      ({ entity }) => entity.repair(),
    ],
  },
  'drawn car': {
    make(end, dice, { id, position: [x, y, z] }) {
      const body = lend(end, 'dynamic', [x, y + 0.9, z], [2, 0.5, 0.9]);
      const controller = addController(end.world, body, HUBS);
      const node = hatchback();
      for (const [at, hub] of HUBS.entries())
        node.add(Object.assign(new Mesh(TIRE, PAINT), { name: `wheel_${at}` }).translateOnAxis(hub, 1));
      node.position.copy(body.translation());
      end.scene.add(end.own(node));
      // A slot that was tuned too small would rightly refuse the car.
      for (const [name, least] of Object.entries({ 'dents.slotWidth': 128, 'dents.slotHeight': 8 }))
        if (end.destruction.settings.get(name) < least) end.destruction.command(`set ${name} ${least}`);
      const entity = crashable(end.view, node, { id, body, controller, animate: true, player: dice.chance(0.5) });
      return { body, controller, node, entity };
    },
    calls: [
      ...CAR_CALLS,
      ({ controller }, dice) => controller.setWheelEngineForce(dice.whole(4), dice.between(-4000, 4000)),
      ({ entity, view }) => void dentedModel(view, entity),
    ],
  },
  'bare car': {
    make(end, dice, { id, position: [x, y, z] }) {
      const body = lend(end, dice.pick(['dynamic', 'dynamic', 'fixed']), [x, y + 0.7, z], [2.2, 0.7, 0.9]);
      const entity = deformable(end.destruction, { id, body });
      addParts(entity, PARTS);
      addWindows(entity, WINDOWS);
      addWheels(entity, { poses: HUBS.map((localPosition) => ({ localPosition, radius: 0.35, speed: 5 })) });
      return { body, entity };
    },
    calls: CAR_CALLS,
  },
  voxels: {
    make(end, dice, { id, position }) {
      const grid = new VoxelGrid(
        dice.pick([
          [6, 6, 6],
          [18, 6, 4],
        ]),
      );
      grid.fill([1, 0, 1], [2, 3, 2], 1);
      grid.fill([0, 4, 0], [grid.size.x - 1, 5, grid.size.z - 1], 2);
      const type = dice.pick(['fixed', 'fixed', 'dynamic', 'kinematic', 'lent']);
      const body = type === 'lent' ? lend(end, 'dynamic', position, [0.4, 0.4, 0.4]) : undefined;
      const where = body ? { body } : { body: type, position, rotation: dice.turn() };
      const palette = { 1: { substance: dice.pick(SUBSTANCES) }, 2: { material: dice.pick(['matte', 'glass']) } };
      const entity = spawnVoxels(end.destruction, grid, { id, voxelSize: 0.2, palette, ...where });
      grid.dispose();
      return { body, entity };
    },
    calls: [
      ...range(2).map(
        () =>
          ({ entity }, dice, at) =>
            entity.carve(brush(at, dice)),
      ),
      ({ entity }, dice, at) => entity[dice.pick(['add', 'paint'])](brush(at, dice), 1 + dice.whole(3)),
      ({ entity }, dice, point) => entity.cut({ point, normal: dice.direction(), width: dice.maybe(0.4) }),
      ({ entity }, dice, position) => entity.fracture({ position, radius: 1, pieces: 3, seed: dice.whole(9) }),
      ({ entity }, dice) => entity[dice.pick(['connect', 'disconnect'])](...someFace(dice)),
      ({ entity }, dice, origin) => [entity.castRay({ origin, direction: dice.direction() }), entity.pieces()],
      ({ entity }) => entity.retireDebris(),
    ],
  },
  walker: {
    make: (end, _, { position }) => ({ walker: voxelCharacter(end.destruction, { position }) }),
    calls: [
      ({ walker }, dice) => [walker.move({ x: dice.between(-3, 3), z: dice.between(-3, 3) }), walker.position],
      ({ walker }) => walker.jump(),
    ],
  },
};
