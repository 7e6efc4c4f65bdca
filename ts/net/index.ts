export { type ClientOptions, createClient } from './client/create-client.js';
export { followRoom, serveRoom } from './colyseus.js';
export type { Connection, Send } from './connection.js';
export { createServer, type Server, type ServerOptions } from './server/create-server.js';
export type { ImpactRequest } from './server/link.js';
