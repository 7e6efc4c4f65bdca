import { expect, test } from 'vitest';
import { blast, smallWall } from '../net/worlds.js';
import { createScene, RAPIERS } from '../support/scene.js';

test.each(RAPIERS)('on Rapier %s, a fallen wall that is restored at rest stays as it lay', (_, rapier) => {
  const scene = createScene(rapier);
  const { destruction } = scene;
  const first = smallWall(scene, { anchor: undefined });
  destruction.impact(blast([0, 1.4, 0], 2000));
  scene.run(400);
  const [save, hash] = [destruction.save(), destruction.hash()];
  first.dispose();
  const wall = smallWall(scene, { anchor: undefined });
  destruction.restore(save);
  scene.run(100);
  expect(destruction.hash()).toBe(hash);
  expect(Math.min(...scene.bodiesOf(wall).map((body) => body.worldCom().y))).toBeGreaterThan(0);
});
