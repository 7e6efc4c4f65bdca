import RAPIER from '@dimforge/rapier3d-compat';
import { Mesh, MeshStandardMaterial, Raycaster, SphereGeometry, Vector2, Vector3 } from 'three';
import type { Level } from './level.js';
import type { Stage } from './stage.js';

/** What a click does. `eye` is the camera, and `point` is under the pointer. */
export type Weapon = (level: Level, eye: Vector3, point: Vector3) => void;

const BALL_LIFE_STEPS = 600;
const DRAG_PIXELS = 5;
const CHARGE_DEPTH = 0.15;

const ballGeometry = new SphereGeometry(1, 24, 16);
const steel = new MeshStandardMaterial({ color: 0xc9ced6, metalness: 1, roughness: 0.25 });

type Shot = { radius: number; mass: number; speed: number };

/** Throws a plain Rapier body. Spall needs no code to make it do damage. */
export function throwBall(level: Level, { radius, mass, speed }: Shot, eye: Vector3, point: Vector3): RAPIER.RigidBody {
  const start = eye.clone().lerp(point, Math.min(0.5, 1 / eye.distanceTo(point)));
  const seconds = start.distanceTo(point) / speed;
  const velocity = point.clone().sub(start).divideScalar(seconds);
  velocity.y -= 0.5 * level.world.gravity.y * seconds;
  const body = level.world.createRigidBody(
    RAPIER.RigidBodyDesc.dynamic()
      .setTranslation(...start.toArray())
      .setLinvel(...velocity.toArray())
      .setAngularDamping(1)
      .setCcdEnabled(true),
  );
  level.world.createCollider(RAPIER.ColliderDesc.ball(radius).setMass(mass), body);

  const mesh = new Mesh(ballGeometry, steel);
  mesh.scale.setScalar(radius);
  mesh.castShadow = true;
  const remove = level.follow(body, mesh);
  let age = 0;
  level.actions.add(function expire() {
    if (++age === BALL_LIFE_STEPS && level.actions.delete(expire)) remove();
  });
  return body;
}

export function gun(shot: Shot): Weapon {
  return (level, eye, point) => throwBall(level, shot, eye, point);
}

type Blow = { radius: number; energy: number; impulse: number };

/** Drives a blow into whatever is under the pointer. */
export function hammer(hit: Blow): Weapon {
  return (level, eye, position) => level.destruction.impact({ ...hit, position, direction: position.clone().sub(eye) });
}

/** Sets off a charge just behind the surface. With no direction, the impulse is radial. */
export function blast(hit: Blow): Weapon {
  return (level, eye, point) => {
    const position = point.clone().sub(eye).setLength(CHARGE_DEPTH).add(point);
    level.destruction.impact({ ...hit, position });
  };
}

/** Adds a choice of weapons, and fires the chosen one on each click that is not a drag. */
export function arm(stage: Stage, weapons: Record<string, Weapon>): void {
  const chosen = stage.panel.choice(weapons);
  const canvas = stage.renderer.domElement;
  const pressedAt = new Vector2();
  canvas.addEventListener('pointerdown', (event) => pressedAt.set(event.clientX, event.clientY));
  canvas.addEventListener('click', ({ clientX, clientY }) => {
    if (pressedAt.distanceTo(new Vector2(clientX, clientY)) > DRAG_PIXELS) return;
    const pointer = new Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight);
    chosen()(stage.level, stage.camera.position.clone(), pointUnder(stage, pointer));
  });
}

function pointUnder({ camera, controls, level }: Stage, pointer: Vector2): Vector3 {
  const caster = new Raycaster();
  caster.setFromCamera(pointer, camera);
  const hit = level.world.castRay(new RAPIER.Ray(caster.ray.origin, caster.ray.direction), camera.far, false);
  return caster.ray.at(hit?.timeOfImpact ?? controls.maxDistance, new Vector3());
}
