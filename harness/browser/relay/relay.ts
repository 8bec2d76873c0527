import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { Browser } from 'playwright-core';
import { WebSocketServer, type VerifyClientCallbackSync } from 'ws';
import { formatNumber, LIMITS } from '../../base/limits.js';
import { Connection, type RelayHost } from './connection.js';

export interface Relay {
  /** A secret: anyone who has it can drive the browser. */
  url: string;
  token: string;
  close(): void;
}

/** Serves a browser over CDP on loopback, and has `host` decide on each command. */
export async function serveRelay(browser: Browser, host: RelayHost): Promise<Relay> {
  const token = randomBytes(24).toString('base64url');
  const path = `/devtools/browser/${token}`;
  // Only a web page sends an origin.
  const verifyClient: VerifyClientCallbackSync = ({ req }) => req.headers.origin === undefined;
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0, path, verifyClient });
  const close = (): void => {
    for (const socket of server.clients) socket.terminate();
    server.close();
  };
  const onFlood = (what: string): void => {
    close();
    host.onFlood(what);
  };
  const used = { commands: 0, tabs: 0 };
  const limited: RelayHost = {
    idle: () => host.idle(),
    onFlood,
    onCommand(command) {
      const { commands, tabs } = LIMITS.relay;
      if (++used.commands > commands) onFlood(`sent more than ${formatNumber(commands)} commands`);
      else if (command.method.startsWith('Target.create') && ++used.tabs > tabs)
        onFlood(`opened more than ${tabs} tabs and contexts`);
      else host.onCommand(command);
    },
  };
  server.on('connection', (socket) =>
    server.clients.size > LIMITS.relay.connections
      ? onFlood(`opened more than ${LIMITS.relay.connections} connections`)
      : new Connection(socket, browser, limited),
  );
  await once(server, 'listening');
  return { url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}${path}`, token, close };
}
