// Runs `next build`, `next start` or `next dev` in this process, on loopback and with no outside requests.
import { createRequire } from 'node:module';

const command = process.argv[2] ?? 'start';
process.env.NEXT_TELEMETRY_DISABLED = '1';
// `next dev` asks the registry for the newest version, and has no setting against it. The shop answers 404.
if (command === 'dev') process.env.npm_config_registry = `http://127.0.0.1:${process.env.PORT ?? 3000}/`;

process.chdir(import.meta.dirname);
process.argv.splice(2, 1, command, ...(command === 'build' ? [] : ['--hostname', '127.0.0.1']));
createRequire(import.meta.url)('next/dist/bin/next');
