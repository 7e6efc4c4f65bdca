// Takes the pictures and the animation in docs/images from the examples. Usage: node scripts/pictures.mjs [name…]
import { join } from 'node:path';
import { encode, film } from './animation.mjs';
import { clickAt, startBrowser, waitFor } from './browser.mjs';
import { startOnFreePort } from './multiplayer.mjs';
import { fail, root } from './shell.mjs';

const VIEWPORT = { width: 1440, height: 810 };
const MAX_BYTES = 250_000;

/** Each shot is a weapon's button, a point to click at from `gunner`, and the steps to let pass. */
const PICTURES = {
  stress: {
    page: 'stress',
    eye: [6, 9, 27],
    target: [-1.5, 4.6, 0],
    presses: [
      ['Heat map', 30],
      ['Send the truck', 122],
    ],
  },
  playground: {
    page: 'gallery',
    gunner: [-2.6, 0.9, 4.2],
    eye: [0.8, 1.3, 4.45],
    target: [0, 0.62, 0],
    shots: [
      ['Cannonball', [-1.25, 0.95, -0.75], 0],
      ['Ball', [1.45, 0.7, -0.55], 4],
      ['Ball', [1.5, 0.25, 0.75], 8],
      ['Blast', [0, 0.74, 0.35], 5],
    ],
  },
  author: {
    page: 'author',
    hasPanels: true,
    shots: [['Hit', [0.1, 1, 0.3], 20]],
  },
  devtools: {
    page: 'yard',
    hasPanels: true,
    gunner: [-1, 2.4, 10],
    target: [1.6, 1, 0],
    shots: [['Cannon', [-1.1, 2.2, -0.4], 10]],
    commands: ['show support', 'set debris.maxBodies 40', 'stat debris'],
  },
  live: {
    page: 'live',
    gunner: [1.5, 1.9, 6.5],
    eye: [2.2, 1.7, 5.2],
    target: [0.1, 1.15, 0],
    shots: [
      ['Sledge', [-0.7, 1.3, 0.1], 70],
      ['Chisel', [0.3, 0.6, 0.1], 30],
      ['Sword', [2.5, 1.7, 0.27], 12],
      ['Sledge', [-2.4, 1.4, 0.06], 0],
      ['Cannonball', [0.8, 1.6, 0.1], 16],
    ],
  },
  yard: {
    page: 'yard',
    target: [0.3, 1.15, 0],
    gunner: [-5, 2, 10],
    eye: [3.4, 2.2, 9.8],
    shots: [
      ['Cannon', [2.75, 1.1, -0.2], 6],
      ['Cannon', [-2.7, 1.5, -0.4], 3],
      ['Cannon', [-1.1, 2.2, -0.4], 28],
    ],
  },
  warehouse: {
    page: 'warehouse',
    gunner: [2, 2.5, 14],
    eye: [8.6, 3.1, 13.4],
    target: [-0.2, 1.25, 1.2],
    shots: [
      ['Hammer', [-2.9, 1.7, 2], 0],
      ['Hammer', [5.1, 1.4, 2], 1],
      ['Ram', [0.3, 0.6, 2], 55],
    ],
  },
  derby: {
    page: 'derby',
    eye: [-0.3, 2.7, 6.5],
    target: [-5.6, 0.35, -1.7],
    // Each round sets cars off, as [car, x, z, heading, speed], and lets them crash. The last one parks them.
    rounds: [
      [
        [0, 3.9, -5.25, 0, 17],
        [1, -4, 4, 0, 14],
        [3, 2, 5, Math.PI, 14],
        [2, -10, -1, 0, 0],
        [4, -10, 3, Math.PI / 2, 17],
      ],
      [
        [0, -5, 3, 0, 0],
        [1, -4.9, 6.9, Math.PI / 2, 23],
        [2, 15.5, 0, 0.35, 19],
        [3, 10, 8, 0, 0],
        [4, -8, -9.5, 0, 0],
      ],
      [
        [0, -3.9, 0.5, -0.2, 0],
        [1, -3.4, -6, -1.2, 0],
        [2, -9.4, -0.7, -0.2, 0],
        [3, -9.6, -5.2, -0.5, 0],
      ],
    ],
  },
  glass: {
    page: 'glass',
    eye: [1.6, 1.8, 7.4],
    target: [0.5, 1.1, 0],
    gunner: [0, 1.5, -8],
    shots: [
      ['Hammer', [-2.4, 1.4, 0.33], 1],
      ['Hammer', [1.3, 1.5, 0], 1],
      ['Hammer', [0.9, 0.8, 0], 1],
      ['Charge', [3.1, 1.3, -0.1], 8],
      ['Hammer', [-0.6, 1.3, 0], 9],
    ],
  },
  multiplayer: {
    page: 'multiplayer',
    eye: [-11, 4.2, 12.5],
    target: [1.8, 1.6, 0.2],
    shells: [
      [1.8, 2.5, 2.2],
      [1.2, 1.6, -3],
      [2.4, 3.6, -3.4],
      [1.2, 0.8, -6.2],
    ],
  },
  patterns: { page: 'patterns' },
  town: { page: 'town', act: wreckTown },
};

/** Runs in the town's page: fells the water tower, and bombs the shop. */
function wreckTown() {
  const { player, tools } = town;
  const stand = (feet, target) => {
    player.standAt(player.eye.clone().fromArray(feet));
    player.lookAt(player.eye.clone().fromArray(target));
  };
  const use = (tool, feet, target, steps) => {
    document.querySelectorAll('[role=group] button')[tool].click();
    stand(feet, target);
    tools.press();
    tools.isHeld = false;
    stage.advance(steps);
    stage.level.view.update(stage.camera);
  };
  const tower = stage.level.destruction.get('water-0');
  tower.carve({ position: [2, 1.8, 8.4], size: [5, 2.6, 1] });
  tower.carve({ position: [2, 0.8, 11.6], size: [5, 0.2, 1] });
  use(0, [-11, 0.5, -5.5], [-8, 2, -8.5], 30);
  use(2, [-6.5, 0.5, -3.5], [-7.2, 0.5, -5.5], 82);
  use(0, [-15.5, 0.5, 0.2], [4, 4.2, -2.6], 0);
}

/** Runs in the derby's page. */
function launch(round) {
  // This keeps the camera from chasing the player.
  stage.controls.enabled = false;
  const bodies = stage.level.world.bodies.getAll();
  for (const [car, x, z, heading, speed] of round) {
    bodies[car].setTranslation({ x, y: 0, z }, true);
    bodies[car].setRotation({ x: 0, y: Math.sin(heading / 2), z: 0, w: Math.cos(heading / 2) }, true);
    bodies[car].setLinvel({ x: speed * Math.cos(heading), y: 0, z: -speed * Math.sin(heading) }, true);
    bodies[car].setAngvel({ x: 0, y: 0, z: 0 }, true);
  }
  stage.advance(120);
}

/** Runs in the multiplayer page. The server keeps its own time, so the page steps until its car has hit the wall. */
async function brawl(shells) {
  const { destruction, world } = stage.level;
  const until = async (isDone) => {
    for (; !isDone(); await new Promise((resolve) => setTimeout(resolve, 30))) stage.advance(2);
  };
  stage.controls.enabled = false;
  await until(() => destruction.stats().counters.net.snapshots > 0);
  for (const position of shells) destruction.impact({ position, radius: 1.3, energy: 60_000, impulse: 4000 });
  dispatchEvent(new KeyboardEvent('keydown', { code: 'KeyW' }));
  const car = world.bodies.getAll().find((body) => body.translation().x < -10 && body.translation().z > 0);
  await until(() => car.translation().x > 1);
  dispatchEvent(new KeyboardEvent('keyup', { code: 'KeyW' }));
  const { steps } = destruction.stats().counters.step;
  await until(() => destruction.stats().counters.step.steps > steps + 6);
}

/** Opens the overlay, and gives its graph some frames. Only the last is drawn. */
async function useConsole(page, commands) {
  await page.getByRole('button', { name: 'Devtools' }).click();
  for (const line of commands) {
    await page.getByRole('textbox').fill(line);
    await page.keyboard.press('Enter');
  }
  await page.evaluate(async () => {
    for (let frame = 0; frame < 130; frame++) {
      stage.advance(1);
      stage.level.draw(stage.camera, 1);
      await new Promise(requestAnimationFrame);
    }
  });
}

async function take(
  browser,
  name,
  { page: pageName, act, gunner, eye, target, shots = [], rounds = [], presses = [], shells, commands, hasPanels },
) {
  const server = shells ? `&server=${(await startOnFreePort('colyseus-server')).address}` : '';
  const opened = await browser.open(`/examples/${pageName}.html?paused${server}`, VIEWPORT);
  const { page } = opened;
  await waitFor(opened, () => 'stage' in window);
  const look = ([eye, target]) => {
    stage.camera.position.fromArray(eye);
    stage.controls.target.fromArray(target);
    stage.controls.update();
    stage.camera.updateMatrixWorld();
  };
  if (act) await page.evaluate(act);
  if (gunner) await page.evaluate(look, [gunner, target]);
  for (const [weapon, point, steps] of shots) {
    await page.getByRole('button', { name: weapon, exact: true }).click();
    await clickAt(page, point);
    await page.evaluate((steps) => stage.advance(steps), steps);
  }
  for (const [control, steps] of presses) {
    await page.getByText(control, { exact: true }).click();
    await page.evaluate((steps) => stage.advance(steps), steps);
  }
  if (rounds.length > 0) await page.getByLabel('Rivals').uncheck();
  for (const round of rounds) await page.evaluate(launch, round);
  if (shells) await page.evaluate(brawl, shells);
  if (eye) await page.evaluate(look, [eye, target]);
  if (commands) await useConsole(page, commands);
  await page.evaluate(() => stage.render());
  const path = join(root, 'docs', 'images', `${name}.jpg`);
  const style = `nav, .stats, .label small${hasPanels ? '' : ', footer'} { display: none !important }`;
  const { length } = await page.screenshot({ path, quality: 88, style });
  await page.close();
  if (length > MAX_BYTES) fail(`${path} has ${length} bytes. The limit is ${MAX_BYTES}.`);
}

const browser = await startBrowser('pictures');
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : ['city', ...Object.keys(PICTURES)]) {
    if (name === 'city') await encode(await film(browser), join(root, 'docs', 'images', 'city.webp'));
    else await take(browser, name, PICTURES[name]);
  }
} finally {
  await browser.close();
}
