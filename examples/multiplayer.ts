import { Client } from 'colyseus.js';
import { followRoom } from 'spall/net';
import { CARS } from './multiplayer/arena.js';
import { createArenaStage, serverAddress } from './multiplayer/page.js';
import { ShownCar } from './multiplayer/shown-car.js';
import { ahead, leftward } from './stage/keys.js';

const stage = await createArenaStage('Joining…');
const { level, panel, camera, controls } = stage;
const cars = CARS.map((_, seat) => new ShownCar(level, seat));
stage.scene.environmentIntensity = 0.45;

async function join(): Promise<void> {
  const room = await new Client(serverAddress(2567)).joinOrCreate('derby');
  followRoom(level.destruction, room, { onError: (error) => panel.complain('Out of step', error) });
  room.onLeave(() => panel.complain('Disconnected', 'reload to join again.'));
  panel.say('Drive with the arrow keys or WASD, and click to fire. Open this page twice: both see the same wreck.');
  panel.button('Reset', () => room.send('reset'));

  let own: ShownCar | undefined;
  room.onMessage('cars', ({ drivers, stances }: { drivers: string[]; stances: number[][] }) => {
    for (const [seat, car] of cars.entries()) car.stance = stances[seat];
    own = cars[drivers.indexOf(room.sessionId)];
  });
  stage.overlays.add(() => {
    if (!own || !controls.enabled) return;
    const shift = own.model.position.clone().setY(1).sub(controls.target).multiplyScalar(0.1);
    controls.target.add(shift);
    camera.position.add(shift);
  });

  const drive = (): void => room.send('drive', { throttle: ahead(), steering: leftward() });
  for (const type of ['keydown', 'keyup', 'blur']) addEventListener(type, drive);
}

await join().catch(() => panel.complain('Not connected', 'start the server with "npm run multiplayer", and reload.'));
stage.start();
