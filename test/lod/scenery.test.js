import { describe, expect, test, vi } from 'vitest';
import { createYard, cubes, ON_GROUND } from '../structures/yard.js';
import { range } from '../support/random.js';
import { RAPIER, RAPIERS } from '../support/scene.js';

const post = cubes({ post: [0, 0] });

function street(rapier, count) {
  const yard = createYard(rapier, { gravity: 0 });
  const posts = range(count).map((at) => yard.destruction.spawn(post, { ...ON_GROUND, position: [2 * at, 0, 0] }));
  yard.run(2);
  return { ...yard, posts };
}

describe.each(RAPIERS)('on Rapier %s', (_, rapier) => {
  test('a quiet step asks no more of 200 fixed bodies than of 50', () => {
    const [few, many] = [50, 200].map((count) => {
      const { run } = street(rapier, count);
      const asked = vi.spyOn(rapier.RigidBody.prototype, 'isFixed');
      run(1);
      const { length } = asked.mock.calls;
      asked.mockRestore();
      return length;
    });
    expect(many).toBe(few);
  });

  test('among many, a body that the game removes is missed at once, and soon if a new one takes its place', () => {
    const { world, posts, bodyOf, ball, run, destruction } = street(rapier, 100);
    const chunks = () => destruction.stats().counters.structure.chunks;
    world.removeRigidBody(bodyOf(posts[70], 'post'));
    run(1);
    expect(chunks()).toBe(99);
    world.removeRigidBody(bodyOf(posts[80], 'post'));
    ball({ position: [0, 9, 0], velocity: [0, 1, 0] });
    run(4);
    expect([chunks(), destruction.stats().counters.step.movingBodies]).toEqual([98, 1]);
  });
});

test("Rapier's search for what soft bodies have made is left out only while there are none", () => {
  const { world, run } = street(RAPIER, 1);
  const search = vi.spyOn(world.softBodies, 'mapNewSoftBodies');
  run(1);
  expect(search).toHaveBeenCalledTimes(0);
  vi.spyOn(world.softBodies, 'len').mockReturnValue(1);
  run(1);
  expect(search).toHaveBeenCalledTimes(1);
});
