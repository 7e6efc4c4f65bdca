// The wall and the house over a bare WebSocket: one match, for everyone who connects.
import RAPIER from '@dimforge/rapier3d-compat';
import { init } from 'spall';
import { WebSocketServer } from 'ws';
import { Match } from './match.js';

const { HOST = '127.0.0.1', PORT = '2566' } = process.env;
await Promise.all([init(), RAPIER.init()]);
const match = new Match(0);

const sockets = new WebSocketServer({ host: HOST, port: Number(PORT), maxPayload: 2048 });
sockets.on('listening', () => console.log(`The bare WebSocket is listening on ${HOST}:${PORT}.`));
sockets.on('connection', (socket) => {
  const connection = match.server.connect((bytes, reliable) => {
    // Poses that would only wait behind others are better lost.
    if (reliable || socket.bufferedAmount < 16_384) socket.send(bytes);
  });
  socket.on('message', (data) => connection.receive(data as Buffer));
  socket.on('close', () => connection.dispose());
  socket.on('error', () => socket.terminate());
});

let last = performance.now();
setInterval(() => {
  const now = performance.now();
  match.advance((now - last) / 1000);
  last = now;
}, 1000 / 60);
