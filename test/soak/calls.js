// What a game may do at any time. Each call gets the soak, and may return anything, which is checked for NaN.
import { emitParticles, feedback, governor } from 'spall';
import { setSurface } from 'spall/vehicle';
import { DRAWING_NAMES } from '../../ts/diagnostics/show-command.ts';
import { SETTING_NAMES } from '../../ts/settings/definitions.ts';
import { refusing } from './checks.js';
import { KINDS } from './kinds.js';

const MOST_THINGS = 4;
const KIND_NAMES = [...Object.keys(KINDS), 'structure', 'structure', 'structure', 'prop', 'voxels'];

function spawn(soak) {
  const { dice, game, client } = soak;
  if (game.things.size >= MOST_THINGS) return;
  const id = client || dice.chance(0.8) ? `thing ${soak.made++}` : undefined;
  const plan = { id, kind: dice.pick(KIND_NAMES), position: dice.place(), seed: dice.whole(1e9) };
  soak.note(JSON.stringify(plan));
  soak.plans.set(id, plan);
  game.add(plan);
  // Else the client makes it when it finds it missing.
  if (dice.chance(0.5)) client?.add(plan);
}

function callThing(soak) {
  const { dice } = soak;
  const end = dice.chance(0.15) ? (soak.client ?? soak.game) : soak.game;
  const thing = soak.someThing(end);
  if (!thing) return undefined;
  const { calls } = KINDS[thing.plan.kind];
  const which = dice.whole(calls.length);
  soak.note(`${thing.plan.kind} ${thing.plan.id}, call ${which}${end === soak.game ? '' : ', on the client'}`);
  // A walker is no entity, and tells only so that it has lost its body.
  return refusing(thing.walker ? /^use\/disposed/ : /^$/, () => calls[which](thing, dice, soak.placeOf(thing)));
}

function impact(soak) {
  const { dice } = soak;
  const end = dice.chance(0.2) ? (soak.client ?? soak.game) : soak.game;
  const thing = soak.someThing(end);
  const force = dice.chance(0.75) ? { energy: dice.magnitude(10, 3e5) } : { hitPoints: dice.magnitude(1, 300) };
  const aim = {
    direction: dice.maybe(dice.direction()),
    target: dice.maybe(thing?.entity),
    radius: dice.between(0.2, 2),
  };
  return end.destruction.impact({ position: soak.placeOf(thing), impulse: dice.magnitude(1, 2000), ...force, ...aim });
}

function shoot(soak) {
  const { rapier, world, balls } = soak.game;
  const [x, y, z] = soak.placeOf(soak.someThing());
  const desc = rapier.RigidBodyDesc.dynamic().setTranslation(x, Math.max(0.3, y), z + 2.5);
  const ball = world.createRigidBody(
    desc.setLinvel(0, 0, -soak.dice.between(3, 40)).setLinearDamping(1).setAngularDamping(5),
  );
  world.createCollider(rapier.ColliderDesc.ball(0.2).setMass(soak.dice.magnitude(1, 500)), ball);
  balls.push(ball);
  for (const old of balls.splice(0, balls.length - 2)) if (old.isValid()) world.removeRigidBody(old);
}

function dispose({ game, dice }) {
  const plan = dice.pick([...game.things.keys()]);
  if (plan) game.remove(plan, dice.chance(0.3));
}

/** The game meddles with any body, Spall's too. */
function meddle({ game: { world, destruction, things }, dice }) {
  const body = dice.pick(world.bodies.getAll());
  if (!body) return undefined;
  const [x, y, z] = dice.place();
  const isLent = [...things.values()].some((thing) => thing.body === body);
  return dice.pick([
    () => world.removeRigidBody(body),
    () => body.isDynamic() && body.setTranslation({ x, y: y + 1, z }, true),
    () => body.isDynamic() && body.setLinvel({ x: 4 * x, y: 3, z: 4 * z }, true),
    () => body.isDynamic() && body[dice.pick(['sleep', 'wakeUp'])](),
    () => isLent && body.setEnabled(!body.isEnabled()),
    () =>
      isLent && body.numColliders() > 1 && world.removeCollider(body.collider(dice.whole(body.numColliders())), true),
    () => body.numColliders() > 0 && destruction.pick(body.collider(0), body.translation()),
  ])();
}

function tune(soak) {
  const { dice } = soak;
  const { destruction } = dice.chance(0.2) ? (soak.client ?? soak.game) : soak.game;
  const name = dice.pick(SETTING_NAMES);
  const now = destruction.settings.get(name);
  const offered = destruction.command(`complete set ${name} `).split('\n');
  const numbers = [0, 1, now / 4, Math.floor(now / 2), 2 * now].map((value) => `set ${name} ${value}`);
  soak.command(destruction, dice.pick(typeof now === 'number' ? numbers : offered));
}

function command(soak) {
  const { dice, game } = soak;
  const stat = dice.pick(game.destruction.command('complete stat ').split('\n'));
  const others = ['stats', stat, 'reset', 'trace start', 'trace stop', 'bookmark here', 'show none'];
  soak.command(game.destruction, dice.pick([...others, `show ${dice.pick(DRAWING_NAMES)}`]));
}

function effects({ game: { destruction, ground }, dice }) {
  const position = dice.place();
  dice.pick([
    () => emitParticles(destruction, { kind: dice.pick(['chip', 'crumb', 'dust']), position, lifetime: 0.5 }),
    () => feedback(destruction, { contacts: dice.chance(0.5), defaults: dice.chance(0.8) }),
    () =>
      feedback(destruction).cue({ event: 'roll', substance: 'snow', strength: 5, position, key: dice.maybe(ground) }),
    () => setSurface(destruction, ground, dice.pick(['mud', 'dust', 'snow', 'water', null])),
    () => destruction.setViewers(dice.pick([[], [position], [[0, 0, 25]], [[0, 0, 150]]])),
  ])();
}

function govern({ game, dice }) {
  const budgets = governor(game.destruction);
  if (dice.chance(0.4)) budgets.dispose();
  else for (let frame = 0; frame < 60; frame++) budgets.update(dice.pick([0.01, 0.05]));
}

function save(soak) {
  const { game } = soak;
  const bytes = refusing(/^save\/commands-queued/, game.destruction.save);
  const plans = [...game.things.values()].filter((thing) => game.isAlive(thing)).map(({ plan }) => plan);
  if (bytes) soak.saved = { bytes, plans };
}

function restore(soak) {
  const { game, saved } = soak;
  if (!saved) return;
  game.clear();
  for (const plan of saved.plans) game.add(plan);
  const { accepted, reason } = game.destruction.restore(saved.bytes);
  if (!accepted) throw new Error(`A restore was refused: ${reason}`);
}

/** One object is made anew from its checkpoint, among neighbors that stay as they are. */
function revive(soak) {
  const { game } = soak;
  const { entity, plan } = soak.someThing() ?? {};
  if (entity?.kind !== 'destructible' || /queued|unattached/.test(entity.state().status)) return;
  const checkpoint = entity.checkpoint();
  game.remove(plan);
  const fresh = game.add(plan);
  soak.afterNextStep.push(() => game.isAlive(fresh) && fresh.entity.restore(checkpoint));
}

function network(soak) {
  const { dice, link } = soak;
  const thing = soak.someThing();
  if (!link) return;
  if (thing?.entity?.kind === 'deformable') link.server.setOwner(thing.entity, dice.pick(['player', null]));
  else if (dice.chance(0.3)) link.rejoin();
}

const WEIGHTS = new Map([
  [spawn, 5],
  [callThing, 12],
  [impact, 5],
  [shoot, 2],
  [dispose, 2],
  [meddle, 2],
  [tune, 3],
  [command, 1],
  [effects, 2],
  [govern, 1],
  [save, 1],
  [restore, 1],
  [revive, 1],
  [network, 1],
]);

export const CALLS = [...WEIGHTS].flatMap(([call, weight]) => Array(weight).fill(call));
export const OPENING = [spawn, spawn];
