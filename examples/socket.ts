import { createClient } from 'spall/net';
import { createArenaStage, serverAddress } from './multiplayer/page.js';

const stage = await createArenaStage('Click to fire. Open this page twice: both see the same wreck.');

const socket = new WebSocket(serverAddress(2566));
socket.binaryType = 'arraybuffer';
socket.onopen = () => {
  const client = createClient(stage.level.destruction, (bytes) => socket.send(bytes));
  socket.onmessage = ({ data }) => client.receive(data);
  socket.addEventListener('close', () => client.dispose());
};
socket.onclose = () =>
  stage.panel.complain('Not connected', 'start the server with "npm run multiplayer", and reload.');

stage.start();
