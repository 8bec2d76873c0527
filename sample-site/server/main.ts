import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describeFaults, withFaults } from '../faults/index.js';
import { createApp } from './app.js';
import { STANDARD_PARTS } from './parts.js';
import { readSettings, StartUpError, type Settings } from './settings.js';

const HOST = '127.0.0.1';

function serve(settings: Settings): void {
  const server = createServer(createApp(settings, withFaults(STANDARD_PARTS, settings.faults)));
  server.on('error', (error) => {
    console.error(`Cannot listen on ${HOST}:${settings.port} (${error.message}). Set PORT to a free port.`);
    process.exitCode = 1;
  });
  server.listen(settings.port, HOST, () => {
    const { port } = server.address() as AddressInfo;
    console.log(`Sample site ${settings.release} (${settings.revision}) at http://${HOST}:${port}`);
    if (settings.faults.length > 0) console.log(`Faults: ${settings.faults.join(', ')}`);
  });
}

try {
  const settings = readSettings(process.env, process.argv.slice(2));
  if (settings.listFaults) console.log(describeFaults());
  else serve(settings);
} catch (error) {
  if (!(error instanceof StartUpError)) throw error;
  console.error(error.message);
  process.exitCode = 2;
}
